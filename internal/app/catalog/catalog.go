// Package catalog lists every operation. MCP tools, REST routes and the reference pages all come from this list.
package catalog

import (
	"jobsift/internal/app"
	"jobsift/internal/app/files"
	"jobsift/internal/app/recruiter"
)

var operations = []*app.Op{
	// Finding jobs.
	app.ListJobs.Op,
	app.SearchJobs.Op,
	app.SearchDeclared.Op,
	app.GetJobDetails.Op,
	app.CorpusStats.Op,
	app.RankJobs.Op,
	app.ExplainMatch.Op,
	app.GetFit.Op,
	app.ExportShortlist.Op,
	app.GetInsights.Op,
	app.PrepareInterview.Op,
	app.MoveCursor.Op,
	app.Notify.Op,
	app.QuerySQL.Op,
	app.GetSchema.Op,

	// Ranking with a model.
	app.RankWithModel.Op,
	app.PlanModelRanking.Op,
	app.ExplainSemantic.Op,
	app.Ask.Op,
	app.CacheStats.Op,
	app.ClearCache.Op,

	// The person.
	app.Init.Op,
	app.AddDefaultSources.Op,
	app.CheckCoverage.Op,
	app.GetProfile.Op,
	app.ListProfiles.Op,
	app.RemoveProfile.Op,
	app.SaveProfile.Op,
	app.GetCareer.Op,
	app.SaveCareer.Op,
	app.ExportCareer.Op,
	app.ForgetCareer.Op,
	app.LabelJob.Op,
	app.JobsToLabel.Op,
	app.ListLabels.Op,
	app.ImportLabels.Op,

	// Applications.
	app.TrackJob.Op,
	app.ListApplications.Op,
	app.EditApplication.Op,
	app.GetApplicationDocument.Op,
	app.ForgetApplication.Op,
	app.RemindOfFollowUps.Op,
	app.ExportApplications.Op,
	app.ImportApplications.Op,
	app.TailorResume.Op,
	app.WriteLetter.Op,

	// Gathering postings.
	app.ListSources.Op,
	app.RemoveSources.Op,
	app.DiscoverSources.Op,
	app.ListSourceKinds.Op,
	app.CheckSources.Op,
	app.AddSources.Op,
	app.AddDirectory.Op,
	app.AddPublishedDirectory.Op,
	app.RemoveDirectory.Op,
	app.FindEmployers.Op,
	app.SuggestEmployers.Op,
	app.Sync.Op,
	app.Import.Op,
	app.AddPosting.Op,
	app.PreviewPosting.Op,
	app.CorrectPosting.Op,
	app.RemovePosting.Op,
	app.MergeJobs.Op,
	app.UnmergeJob.Op,

	// Screening resumes.
	recruiter.ScreenResumes.Op,
	recruiter.GetReview.Op,
	recruiter.GetReviewRecord.Op,
	recruiter.ListReviews.Op,
	recruiter.RemoveReview.Op,
	recruiter.RefineReview.Op,
	recruiter.DecideCandidates.Op,
	recruiter.CompareCandidates.Op,
	recruiter.ExplainCandidate.Op,
	recruiter.DraftInterview.Op,
	recruiter.ReadShortlist.Op,
	recruiter.ChatReview.Op,
	recruiter.ExportReview.Op,
	recruiter.FinishReview.Op,
	recruiter.ListResumes.Op,
	recruiter.GetResume.Op,
	recruiter.ForgetResume.Op,

	// Files under a root folder.
	files.ListFiles.Op,
	files.WriteFile.Op,
	files.ReadFile.Op,
	files.SearchInFile.Op,
	files.BatchProcess.Op,
	files.WatchDirectory.Op,

	// Measuring.
	app.EvalRecall.Op,
	app.EvalTokens.Op,
	app.ListRuns.Op,
	app.GetRun.Op,
	app.DiffRuns.Op,
	app.RecordFates.Op,

	// Looking after the store.
	app.Backup.Op,
	app.Restore.Op,
	app.Doctor.Op,
	app.Prune.Op,
	app.Reread.Op,
	app.AddTaxonomy.Op,
	app.ListTaxonomies.Op,
	app.RemoveTaxonomy.Op,
	app.ExplainTitle.Op,
	app.GetSettings.Op,
	app.SaveSettings.Op,
}
