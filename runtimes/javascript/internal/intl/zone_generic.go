package intl

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
)

// genericName names a zone whatever the season, as "Pacific Time" does, by
// "Using Time Zone Names" in UTS #35.
func (e *env) genericName(l cldr.Locale, z *zone, form token, t time.Time) string {
	names, id := l.ZoneNames(), z.id()
	group := e.data.Metazone(id, t.Unix())
	own, shared := names.Names[id].Of(form.width == 4), names.Names[group.Name].Of(form.width == 4)
	if own.Generic != "" {
		return own.Generic
	}
	standard := cmp.Or(own.Standard, shared.Standard)
	if group.Name != "" && standard != "" && !strings.EqualFold(standard, shared.Generic) && !nearDaylight(group, t) {
		return standard
	}

	places := e.data.Places()
	country := places.Countries[id]
	countryName := cmp.Or(l.DisplayNames().Long["region"][country], country)
	place := cmp.Or(names.Cities[id], strings.ReplaceAll(id[strings.LastIndexByte(id, '/')+1:], "_", " "))
	switch {
	case shared.Generic != "":
		region, _ := language.Make(l.ID).Region()
		if keepsTimeWith(places.Reference(group.Name, region.String()), t) {
			return shared.Generic
		}
		if country != "" && places.Reference(group.Name, country) == id {
			place = countryName
		}
		return fillText(names.Qualified, place, shared.Generic)
	case country == "":
		return offsetName(names, form, t)
	case places.Primary[country] == id:
		place = countryName
	}
	return strings.Replace(names.Regional, "{0}", place, 1)
}

// nearDaylight reports whether there is daylight time within half a year of t.
func nearDaylight(group cldr.Metazone, t time.Time) bool {
	const halfYear, step = 184, 23 // days; no season is shorter than a step
	for days := -halfYear; days <= halfYear; days += step {
		if isDaylight(group, t.AddDate(0, 0, days)) {
			return true
		}
	}
	return false
}

// keepsTimeWith reports whether another zone's clocks agree with those of t.
func keepsTimeWith(other string, t time.Time) bool {
	location, err := time.LoadLocation(other)
	if other == "" || err != nil {
		return true
	}
	_, offset := t.Zone()
	_, otherOffset := t.In(location).Zone()
	return offset == otherOffset
}
