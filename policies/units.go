package policies

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// A Size is a number of bytes.
type Size int64

// The binary units.
const (
	KiB Size = 1 << (10 * (iota + 1))
	MiB
	GiB
)

// maxSize keeps sums and small multiples of a size from overflowing.
const maxSize = 1 << 50

// ParseSize reads a size such as "512MiB", "1.5 GB", "64m" or "4096".
// KB, MB and GB are decimal; K, M and G alone are binary.
func ParseSize(text string) (Size, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(lower, "kmgib")
	unit := map[string]Size{
		"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9,
		"k": KiB, "ki": KiB, "kib": KiB, "m": MiB, "mi": MiB, "mib": MiB, "g": GiB, "gi": GiB, "gib": GiB,
	}[lower[len(number):]]
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	bytes := math.Round(value * float64(unit))
	if err != nil || math.IsNaN(bytes) || bytes < 1 || bytes > maxSize {
		return 0, fmt.Errorf("%q is not a size such as 512MiB", text)
	}
	return Size(bytes), nil
}

// String writes the size in the largest unit that divides it.
func (s Size) String() string {
	switch {
	case s == 0:
		return "0B"
	case s%GiB == 0:
		return fmt.Sprintf("%dGiB", s/GiB)
	case s%MiB == 0:
		return fmt.Sprintf("%dMiB", s/MiB)
	case s%KiB == 0:
		return fmt.Sprintf("%dKiB", s/KiB)
	}
	return fmt.Sprintf("%dB", int64(s))
}

// ParseMemory reads a memory limit such as "512MiB". It refuses one that no
// lambda could run in, which as a rule is a number that lacks its unit.
func ParseMemory(text string) (Size, error) {
	size, err := ParseSize(text)
	if err == nil && size < MiB {
		return 0, fmt.Errorf("%q is less than 1MiB: give a unit, as in 512MiB", text)
	}
	return size, err
}

// ParseTimeout reads a duration such as "30s" or "500ms". A bare number is seconds.
func ParseTimeout(text string) (time.Duration, error) {
	spelt := strings.ReplaceAll(strings.ToLower(text), " ", "")
	if _, err := strconv.ParseFloat(spelt, 64); err == nil {
		spelt += "s"
	}
	timeout, err := time.ParseDuration(spelt)
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("%q is not a duration such as 30s or 500ms", text)
	}
	return timeout, nil
}
