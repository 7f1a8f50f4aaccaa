package source

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestResolve(t *testing.T) {
	for text, want := range map[string]string{
		"Greenhouse:Acme": "greenhouse:acme",
		"https://job-boards.eu.greenhouse.io/acme/jobs/1?gh_src=x":                              "greenhouse:acme",
		"boards.greenhouse.io/embed/job_app?for=acme&token=1":                                   "greenhouse:acme",
		"https://boards-api.greenhouse.io/v1/boards/acme/jobs":                                  "greenhouse:acme",
		"lever:https://jobs.eu.lever.co/acme/1/apply":                                           "lever:eu/acme",
		"https://api.lever.co/v0/postings/acme?mode=json":                                       "lever:acme",
		" <https://jobs.ashbyhq.com/Acme%20Pets/1> ":                                            "ashby:acme pets",
		"https://api.ashbyhq.com/posting-api/job-board/acme.io":                                 "ashby:acme.io",
		"https://apply.workable.com/acme/j/AB12/":                                               "workable:acme",
		"https://apply.workable.com/api/v1/widget/accounts/acme":                                "workable:acme",
		"https://acme.workable.com":                                                             "workable:acme",
		"https://careers.smartrecruiters.com/Acme":                                              "smartrecruiters:acme",
		"https://jobs.smartrecruiters.com/oneclick-ui/company/Acme/x":                           "smartrecruiters:acme",
		"https://api.smartrecruiters.com/v1/companies/Acme/postings":                            "smartrecruiters:acme",
		"https://acme.recruitee.com/o/cook":                                                     "recruitee:acme",
		"https://acme.jobs.personio.com/job/1":                                                  "personio:acme",
		"https://acme.na.teamtailor.com/jobs/1-cook":                                            "teamtailor:acme.na.teamtailor.com",
		"teamtailor:careers.acme.example":                                                       "teamtailor:careers.acme.example",
		"https://acme.bamboohr.com/careers/12":                                                  "bamboohr:acme",
		"https://acme.wd5.myworkdayjobs.com/en-US/External/job/Bath/Cook_R1":                    "workday:acme.wd5/external",
		"https://acme.wd5.myworkdayjobs.com/wday/cxs/acme/External/jobs":                        "workday:acme.wd5/external",
		"https://wd3.myworkdaysite.com/en-US/recruiting/acme/External/job/x_1":                  "workday:acme.wd3/external",
		"https://weworkremotely.com/categories/remote-design-jobs.rss":                          "weworkremotely:remote-design-jobs",
		"https://abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1/job/7":     "oracle:abcd.fa.us2.oraclecloud.com/cx_1",
		"oracle:evil.example/CX_1":                                                              "invalid_argument",
		"https://recruiting2.ultipro.com/ACM1000/JobBoard/b0-a2/?q=cook":                        "ukg:recruiting2.ultipro.com/acm1000/b0-a2",
		"https://www.governmentjobs.com/careers/springfield/jobs/1/cook":                        "neogov:springfield",
		"https://www.schooljobs.com/careers/springfield":                                        "neogov:schools/springfield",
		"https://acme.jibeapply.com/jobs/1":                                                     "jibe:acme.jibeapply.com",
		"https://career5.successfactors.eu/career?company=acme":                                 "successfactors:career5.successfactors.eu/acme",
		"https://jobs.acme.example/googlefeed.xml":                                              "successfactors:jobs.acme.example",
		"https://workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html?cid=c1-d": "adp:c1-d/19000101_000001",
		"https://careers.acme.example/us/en/search-results?keywords=cook":                       "phenom:careers.acme.example/us/en",
		"https://recruiting.paylocity.com/recruiting/jobs/All/b0-a2/Acme":                       "paylocity:b0-a2",
		"https://acme.pinpointhq.com/en/postings/1":                                             "pinpoint:acme",
		"https://acme.breezy.hr/p/1-cook":                                                       "breezy:acme",
		"https://careers.hireology.com/acme/1/description":                                      "hireology:acme",
		"https://acme.dvinci-hr.com/de/jobs/1":                                                  "dvinci:acme",
		"We Work Remotely":                                                                      "weworkremotely",
		"https://remoteOK.com/remote-jobs/1":                                                    "remoteok",
		"https://acme.gupy.io/job/1":                                                            "gupy",
		"https://www.adzuna.co.uk/jobs":                                                         "adzuna:gb",
		"rss:Care.example/Jobs/":                                                                "rss:care.example/jobs",
		"https://care.example/careers":                                                          "a page to look at",
		"https://apply.workable.com/j/AB12":                                                     "a page to look at",
		"https://www.bamboohr.com":                                                              "a page to look at",
		"greenhose:acme":                                                                        "invalid_argument",
		"greenhouse":                                                                            "invalid_argument",
		"greenhouse:acme/../x":                                                                  "invalid_argument",
		"bamboohr:care.example/x?":                                                              "invalid_argument",
		"workday:care.example#.wd1/x":                                                           "invalid_argument",
		"remotive:acme":                                                                         "invalid_argument",
		"adzuna:xx":                                                                             "invalid_argument",
		"rss:file:///jobs.xml":                                                                  "invalid_argument",
		"https://me:secret@care.example":                                                        "invalid_argument",
	} {
		got := "a page to look at"
		if ref, _, err := Resolve(text); err != nil {
			got = string(job.AsError(err).Code)
		} else if ref.Kind != nil {
			got = ref.Name()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestANameHidesTheQueryButTellsFeedsApart(t *testing.T) {
	one, other := Ref{&anyFeed, "https://care.example/rss?token=secret"}.Name(), Ref{&anyFeed, "https://care.example/rss?token=other"}.Name()
	if one == other || strings.Contains(one, "secret") {
		t.Errorf("got %q and %q", one, other)
	}
}

func TestProbe(t *testing.T) {
	address, _ := url.Parse("https://care.example/careers")
	for _, c := range []struct{ name, final, body, want string }{
		{"a redirect to a vendor", "https://jobs.lever.co/care", "", "lever:care"},
		{"a feed", "", "<?xml version='1.0'?><!-- jobs --><rss/>", "rss:care.example/careers"},
		{"an embedded board", "", `<script src="//boards.greenhouse.io/embed/job_board/js?b=1&amp;for=care"></script>`, "greenhouse:care"},
		{"Teamtailor on the employer's host", "", `<link href="https://assets-aws.teamtailor-cdn.com/assets/site.css">`, "teamtailor:care.example"},
		{"JobPosting data", "", `<script type="application/ld+json">{"@type":"JobPosting","title":"Cook"}</script>`, "page:care.example/careers"},
		{"a feed of jobs that the page offers", "", `<link rel="alternate" type="application/rss+xml" href="/jobs.rss">`, "rss:care.example/jobs.rss"},
		{"a blog's feed is no feed of jobs", "", `<link rel="alternate" type="application/rss+xml" href="/blog.rss">`, "unsupported_format"},
		{"several boards", "", `https:\/\/jobs.lever.co\/one https://jobs.lever.co/two.`, "invalid_argument"},
	} {
		ref, err := Probe(address, c.final, []byte(c.body))
		if err != nil && string(job.AsError(err).Code) != c.want || err == nil && ref.Name() != c.want {
			t.Errorf("%s gives %v, %v; want %s", c.name, ref.Board, err, c.want)
		}
	}
	if closed, _ := url.Parse("https://de.linkedin.com/jobs/view/1"); CheckProbe(closed) == nil || CheckProbe(address) != nil {
		t.Error("only the sites that forbid it are never asked")
	}
}

func TestReadList(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"lines, comments and table rows", "\ufeff# mine\r\n\r\nashby:acme  # good\r\nCrumb;https://jobs.lever.co/crumb;\r\n- [x](https://x.recruitee.com)",
			"[{ashby:acme  3} {https://jobs.lever.co/crumb  4} {https://x.recruitee.com  5}]"},
		{"UTF-16", "\xff\xfeg\x00u\x00p\x00y\x00", "[{gupy  1}]"},
		{"a portals.yml", `tracked_companies:
  - {name: Acme, careers_url: "https://acme.example/jobs", api: "https://boards-api.greenhouse.io/v1/boards/acme/jobs"}
  - {name: Off, careers_url: "https://jobs.lever.co/off", enabled: false}
  - https://jobs.lever.co/bare
job_boards:
  - {name: R, provider: remotive}
  - {name: Other, provider: other}`, "[{https://boards-api.greenhouse.io/v1/boards/acme/jobs Acme 2} {https://jobs.lever.co/bare  4} {remotive R 6} { Other 7}]"},
		{"a code fence and tabs", "```yaml\njob_boards:\n\t- provider: Remote OK\n```", "[{remoteok  3}]"},
		{"broken YAML", "tracked_companies: [", "unsupported_format"},
		{"no text", "PK\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00", "unsupported_format"},
	} {
		wanted, err := ReadList([]byte(c.body))
		got := fmt.Sprint(wanted)
		if err != nil {
			got = string(job.AsError(err).Code)
		}
		if got != c.want {
			t.Errorf("%s gives %s, want %s", c.name, got, c.want)
		}
	}
}

// FuzzResolve holds that no name of a built-in source leads away from its vendor.
func FuzzResolve(f *testing.F) {
	for _, seed := range []string{"bamboohr:acme", "workday:a.wd1/b", "https://jobs.lever.co/a", "teamtailor:a", "tracked_companies:\n- careers_url: a.recruitee.com"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = ReadList([]byte(text))
		refs := LinkedBoards(text)
		if ref, _, _ := Resolve(text); ref.Kind != nil {
			refs = append(refs, ref)
		}
		for _, ref := range refs {
			request, err := ref.Request(Call{})
			if err != nil || !ref.BuiltIn() {
				continue
			}
			example, _, _ := Resolve(ref.Kind.Example)
			usual, _ := example.Request(Call{})
			labels := strings.Split(linkHost(usual.URL), ".")
			if vendor := "." + strings.Join(labels[len(labels)-2:], "."); !strings.HasSuffix("."+linkHost(request.URL), vendor) {
				t.Errorf("%q leads to %s", text, request.URL)
			}
		}
	})
}
