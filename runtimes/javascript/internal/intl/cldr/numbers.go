package cldr

// Forms holds a text for each plural category in which it differs from "other".
type Forms map[string]string

// For returns the text for a plural category.
func (f Forms) For(category string) string {
	if text, ok := f[category]; ok {
		return text
	}
	return f["other"]
}

// Symbols are the signs that a number is written with.
type Symbols struct {
	Decimal, Group, CurrencyDecimal, CurrencyGroup string
	PercentSign, PlusSign, MinusSign               string
	Exponential, Infinity, NaN, ApproximatelySign  string
}

// Numbers is how a locale writes and counts numbers.
type Numbers struct {
	Symbols         Symbols
	MinimumGrouping int
	// Patterns has "decimal", "percent", and for money "standard" and "accounting".
	Patterns map[string]string
	// CurrencyName joins an amount, {0}, to the name of its currency, {1}.
	CurrencyName Forms
	// Range joins two numbers, {0} and {1}.
	Range string
	// Compact has the patterns "short", "long" and "currency" for each power of ten.
	Compact           map[string][]Forms
	Cardinal, Ordinal []PluralRule
}

// A PluralRule gives its category to a number for which, in any one of its
// lists, all relations hold.
type PluralRule struct {
	Category string
	AnyOf    [][]Relation
}

// A Relation tests one plural operand of UTS #35, such as "i % 10 != 2..4".
type Relation struct {
	Operand string
	Modulus uint64
	Not     bool
	Ranges  [][2]uint64
}

// A Currency is how a locale writes one currency. Empty fields have no special form.
type Currency struct{ Symbol, Narrow, Pattern, Decimal, Group string }

// A Unit is how a locale writes a measure, and a rate per that unit.
type Unit struct {
	Forms Forms
	Per   string
}

// Numbers returns the locale's symbols, patterns and plural rules.
func (l Locale) Numbers() *Numbers { return section[*Numbers](l.data, l.ID, "numbers") }

// Currency returns the symbols for an ISO 4217 code.
func (l Locale) Currency(code string) Currency {
	return section[map[string]Currency](l.data, l.ID, "currencies")[code]
}

// CurrencyName returns the words for an ISO 4217 code, or nil.
func (l Locale) CurrencyName(code string) Forms {
	return section[map[string]Forms](l.data, l.ID, "currencyNames")[code]
}

// Units returns the units of a width by name. The entry "per" joins any two.
func (l Locale) Units(width string) map[string]Unit {
	return section[map[string]map[string]Unit](l.data, l.ID, "units")[width]
}

// CurrencyDigits returns the number of decimals that a currency is written with.
func (d *Data) CurrencyDigits(code string) int {
	if digits, ok := section[map[string]int](d, "common", "currencyDigits")[code]; ok {
		return digits
	}
	return 2
}
