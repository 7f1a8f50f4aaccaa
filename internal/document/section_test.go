package document

import (
	"strings"
	"testing"
)

// sections gives "section:text" for each line that is no heading.
func sections(o Outline) string {
	var all []string
	for _, line := range o.Lines {
		if !line.IsHeading {
			all = append(all, string(line.Section)+":"+line.Body())
		}
	}
	return strings.Join(all, "|")
}

func TestEverySpellingOfAWishOpensPreferred(t *testing.T) {
	for _, heading := range []string{
		"Nice to have:", "Icing on the cake:", "Brownie points:", "Extra credit:", "Pluses:", "Even better:", "## Bonus points",
		"**Preferred Qualifications**", "NICE-TO-HAVES", "It would be great if you have", "Diferenciais", "Mile widziane:", "2. Desirable",
	} {
		got := sections(ReadPosting("Requirements\n- Go\n" + heading + "\n- Terraform"))
		if got != "required:Go|preferred:Terraform" {
			t.Errorf("under %q: %s", heading, got)
		}
	}
}

func TestPostingSections(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a label speaks for its line", "Requirements\n- Go\n- Nice to have: Rust\n- SQL", "required:Go|preferred:Rust|required:SQL"},
		{"a list without bullets", "Qualifications\nPayroll experience\nSQL preferred\nExcel", "required:Payroll experience|required:SQL preferred|required:Excel"},
		{"a part of the duties", "What you'll do\n- Build\nDeveloper experience\n- Help", "duties:Build|duties:Help"},
		{"a part of the wishes", "Preferred\nEducation:\n- MBA", "preferred:MBA"},
		{"an unknown main heading", "Nice to have\n- Go\nWhat keeps us busy\n- Cake", "preferred:Go|:Cake"},
		{"both kinds at once", "Required and preferred skills:\n- Go", "required:Go"},
		{"boilerplate", "About Acme\nWe make anvils.\nAbout the role\nForge.\nPerks\nLunch.", "company:We make anvils.|duties:Forge.|benefits:Lunch."},
		{"a bonus is money among benefits", "Benefits\n- Bonus: 10%", "benefits:Bonus: 10%"},
		{
			"a wrapped sentence", "- You have worked for some years with the payroll of a large\ncompany.",
			":You have worked for some years with the payroll of a large company.",
		},
		{
			"lost line breaks",
			"We sell anvils to the whole world. QualificationsWriting in JavaScript and ExcelStrong sense of humourA degree helpsBenefitsFree lunch",
			":We sell anvils to the whole world.|required:Writing in JavaScript and Excel|required:Strong sense of humour|required:A degree helps|benefits:Free lunch",
		},
		{
			"bullets in one line",
			"We sell anvils to the whole world and we grow quickly. Requirements: • Welding of steel • A driving licence",
			":We sell anvils to the whole world and we grow quickly.|required:Welding of steel|required:A driving licence",
		},
	} {
		if got := sections(ReadPosting(c.text)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestResumeSections(t *testing.T) {
	text := "Ana Lima\nTeaching Experience\nTeacher\nTools: Moodle\nSKILLS\nTraining\nUser Experience\nFormação | USP\n## Hobbies\nChess"
	want := ":Ana Lima|experience:Teacher|skills:Moodle|skills:Training|skills:User Experience|education:USP|private:Chess"
	if got := sections(ReadResume(text)); got != want {
		t.Errorf("got %s", got)
	}
}
