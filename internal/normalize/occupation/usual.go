package occupation

// UsualSkills gives the skills that jobs of a title's likeliest occupation usually ask for. Do not change the list.
func UsualSkills(title string) []string {
	found := Classify(title, "", nil)
	if len(found) == 0 {
		return nil
	}
	return typicalSkills().of[builtIn().byName[found[0].Name].n]
}
