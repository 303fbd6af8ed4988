package cldr

// A List has the patterns that join the items of a list.
type List struct {
	Start, Middle, End string
	Two                string `json:"2"`
}

// Relative is how a locale says a distance in one unit of time.
type Relative struct {
	// Named has phrases such as "yesterday" by their offset, "-1".
	Named        map[string]string
	Future, Past Forms
}

// DisplayNames is what a locale calls languages, regions, scripts and currencies.
type DisplayNames struct {
	// Long and Short are keyed by those four types, then by code.
	Long, Short map[string]map[string]string
	// Pattern adds details to a language, and Separator joins the details.
	Pattern, Separator string
}

// List returns the patterns of a type such as "standard" or "or-short".
func (l Locale) List(kind string) List { return section[map[string]List](l.data, l.ID, "lists")[kind] }

// Relative returns the phrases of a field such as "day" or "day-short".
func (l Locale) Relative(field string) Relative {
	return section[map[string]Relative](l.data, l.ID, "relative")[field]
}

// DisplayNames returns the locale's names for codes.
func (l Locale) DisplayNames() *DisplayNames {
	return section[*DisplayNames](l.data, l.ID, "displayNames")
}
