package pages

// routes lists every page and form, by ServeMux pattern.
func routes() map[string]handler {
	return map[string]handler{
		"GET /app/applications":                              showApplications,
		"POST /app/applications":                             addApplication,
		"GET /app/applications/export":                       exportApplications,
		"POST /app/applications/import":                      importApplications,
		"GET /app/applications/{id}":                         showApplication,
		"POST /app/applications/{id}":                        updateApplication,
		"POST /app/applications/{id}/move":                   moveApplication,
		"POST /app/applications/{id}/followed-up":            recordFollowUp,
		"POST /app/applications/{id}/correct":                correctApplication,
		"POST /app/applications/{id}/contacts":               addContact,
		"POST /app/applications/{id}/interviews":             addInterview,
		"POST /app/applications/{id}/documents":              addDocument,
		"GET /app/applications/{id}/documents/{entry}":       showDocument,
		"POST /app/applications/{id}/entries/{entry}":        correctApplication,
		"POST /app/applications/{id}/entries/{entry}/remove": removeEntry,
		"POST /app/applications/{id}/entries/{entry}/undo":   undoApplicationMove,
		"POST /app/applications/{id}/forget":                 forgetApplication,

		"GET /app/console": inConsole(showServerStatus),

		"GET /app/console/sql":  showSQL,
		"POST /app/console/sql": showSQL,

		"GET /app/console/tools":         inConsole(showPlayground),
		"GET /app/console/tools/{tool}":  inConsole(showPlayground),
		"POST /app/console/tools/{tool}": inConsole(showPlayground),
		"GET /app/console/resources":     inConsole(showResources),

		"GET /app/console/traffic":  inConsole(showTraffic),
		"POST /app/console/traffic": inConsole(switchTraffic),

		"GET /app/data":          showData,
		"POST /app/data/restore": restoreBackup,
		"POST /app/data/backup":  downloadBackup,
		"GET /app/data/check":    checkStore,
		"POST /app/data/repair":  checkStore,
		"GET /app/data/prune":    countOldJobs,
		"POST /app/data/prune":   prune,
		"POST /app/data/reread":  reread,

		"GET /app/today":         personal(showToday),
		"GET /app/insights":      personal(showInsights),
		"GET /app/insights/jobs": personal(showCountedJobs),

		"POST /app/sources/import":   importFiles,
		"GET /app/sources/bookmark":  receivePage,
		"POST /app/sources/bookmark": previewPosting,
		"POST /app/sources/paste":    pastePosting,

		"GET /app/jobs/{id}":           showJob,
		"GET /app/jobs/{id}/resume":    withResume(tailorResume),
		"POST /app/jobs/{id}/resume":   withResume(tailorResume),
		"GET /app/jobs/{id}/letter":    withResume(writeLetter),
		"POST /app/jobs/{id}/letter":   withResume(writeLetter),
		"GET /app/jobs/{id}/interview": personal(prepareInterview),
		"POST /app/jobs/{id}/correct":  correctPosting,
		"POST /app/jobs/{id}/remove":   removePosting,
		"POST /app/jobs/{id}/merge":    mergeJob,
		"POST /app/jobs/{id}/unmerge":  unmergeJob,

		"POST /app/jobs/{id}/label":         labelJob,
		"GET /app/shortlist/labels":         personal(showLabels),
		"GET /app/shortlist/labels/export":  personal(exportLabels),
		"POST /app/shortlist/labels/import": personal(importLabels),

		"GET /app/shortlist/model":  personal(showModelPlan),
		"POST /app/shortlist/model": personal(rankWithModel),
		"POST /app/shortlist/ask":   personal(ask),

		"GET /app/static/{name}": serveAsset,
		"/app/":                  func(*visit) error { return noSuchPage() },

		"POST /app/profile/use": useProfile,

		"GET /app/profile":                   showProfile,
		"GET /app/profile/new":               newProfile,
		"POST /app/profile/read":             readResume,
		"POST /app/profile":                  saveProfile,
		"GET /app/profile/resume":            personal(showCareer),
		"GET /app/profile/resume/export":     personal(exportCareer),
		"POST /app/profile/resume/forget":    personal(forgetCareer),
		"POST /app/profile/resume/{section}": personal(correctCareer),
		"POST /app/profile/remove":           removeProfile,

		"GET /app/runs":              showRuns,
		"POST /app/runs/clear-cache": clearCache,

		"GET /app/screen":                   showScreening,
		"POST /app/screen":                  startScreening,
		"POST /app/screen/{review}/resumes": screenAgain,
		"POST /app/screen/{review}/remove":  removeReview,
		"GET /app/screen/people":            showScreenedPeople,
		"POST /app/screen/people/forget":    forgetScreenedPerson,

		"GET /app/screen/{review}/candidates/{who}":            showCandidate,
		"POST /app/screen/{review}/candidates/{who}/interview": interviewCandidate,
		"GET /app/screen/{review}/compare":                     compareCandidates,
		"POST /app/screen/{review}/compare":                    compareCandidates,
		"POST /app/screen/{review}/read":                       readCandidates,
		"GET /app/screen/{review}/candidates/{who}/original":   downloadOriginalResume,

		"GET /app/screen/{review}":         showReview,
		"POST /app/screen/{review}/refine": refineReview,
		"POST /app/screen/{review}/decide": decideInReview,
		"POST /app/screen/{review}/chat":   chatInReview,
		"POST /app/screen/{review}/finish": finishReview,
		"GET /app/screen/{review}/export":  exportReview,

		"GET /app/search": showSearch,

		"GET /app/settings":                showSettings,
		"POST /app/settings/language":      chooseLanguage,
		"POST /app/settings/titles":        addTaxonomy,
		"POST /app/settings/titles/remove": removeTaxonomy,
		"POST /app/settings":               saveSettings,

		"GET /app/shortlist":        personal(showShortlist),
		"POST /app/shortlist/seen":  personal(markSeen),
		"GET /app/shortlist/export": personal(exportShortlist),

		"GET /app/sources":                      showSources,
		"GET /app/sources/discover":             showDiscovered,
		"POST /app/sources":                     addSources,
		"GET /app/sources/employers":            personal(showEmployers),
		"POST /app/sources/employers/directory": loadDirectory,
		"POST /app/sources/employers/sample":    personal(sampleEmployers),
		"POST /app/sources/feeds":               addFeeds,
		"POST /app/sources/sync":                syncSources,
		"POST /app/sources/remove":              removeSource,

		"POST /app/quit":      quit,
		"GET /app/{$}":        home,
		"GET /app/start":      showStart,
		"GET /app/start/jobs": showStartJobs,

		"GET /app/tasks/{id}":       showTask,
		"POST /app/tasks/{id}/stop": stopTask,
	}
}
