package intl

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/dop251/goja"
)

// A decimal is the exact number 0.digits × 10^point. Rounding works on the
// shortest digits that name a float, which is why 1.005 rounds up to 1.01.
type decimal struct {
	negative, nan, infinite bool
	digits                  string // with no zero at either end
	point                   int
}

func floatDecimal(f float64) decimal {
	if math.IsNaN(f) {
		return decimal{nan: true}
	}
	if math.IsInf(f, 0) {
		return decimal{negative: f < 0, infinite: true}
	}
	return parseDecimal(strconv.FormatFloat(f, 'e', -1, 64))
}

// parseDecimal reads a well-formed decimal literal.
func parseDecimal(text string) decimal {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(strings.TrimLeft(mantissa, "+-"), ".")
	shift, _ := strconv.Atoi(exponent) // 0 if there is none
	return decimal{negative: text[0] == '-', digits: whole + fraction, point: len(whole) + shift}.trimmed()
}

// toDecimal keeps all the digits of a BigInt or a numeric string.
func toDecimal(value goja.Value) decimal {
	if goja.IsBigInt(value) {
		return parseDecimal(value.String())
	}
	d := floatDecimal(value.ToFloat())
	if goja.IsString(value) && d.digits != "" {
		if text := strings.TrimSpace(value.String()); strings.Trim(text, numerals+"+-.eE") == "" {
			return parseDecimal(text)
		}
	}
	return d
}

func (d decimal) trimmed() decimal {
	significant := strings.TrimLeft(d.digits, "0")
	d.point -= len(d.digits) - len(significant)
	if d.digits = strings.TrimRight(significant, "0"); d.digits == "" {
		d.point = 0
	}
	return d
}

func (d decimal) isZero() bool { return d.digits == "" && !d.infinite && !d.nan }

// magnitude is the power of ten of the first digit.
func (d decimal) magnitude() int {
	if d.digits == "" {
		return 0
	}
	return d.point - 1
}

// shifted returns d × 10^n.
func (d decimal) shifted(n int) decimal {
	if d.digits != "" {
		d.point += n
	}
	return d
}

// split returns the digits before and after the point, without padding.
func (d decimal) split() (whole, fraction string) {
	switch {
	case d.point <= 0:
		return "", strings.Repeat("0", -d.point) + d.digits
	case d.point >= len(d.digits):
		return d.digits + strings.Repeat("0", d.point-len(d.digits)), ""
	}
	return d.digits[:d.point], d.digits[d.point:]
}

// rounded returns d as a multiple of increment × 10^magnitude.
func (d decimal) rounded(magnitude, increment int, mode string) decimal {
	whole, fraction := d.shifted(-magnitude).split()
	if fraction == "" && increment == 1 {
		return d
	}
	step := big.NewInt(int64(increment))
	steps, _ := new(big.Int).SetString("0"+whole, 10)
	steps, excess := steps.QuoRem(steps, step, new(big.Int))
	if excess.Sign() == 0 && fraction == "" {
		return d
	}
	// What is left over is excess.fraction, and half a step is whole or ends in .5.
	half := int(excess.Int64()) - increment/2
	if half == 0 {
		half = strings.Compare(fraction, strings.Repeat("5", increment%2))
	}
	if roundsAway(mode, d.negative, half, steps.Bit(0) == 1) {
		steps.Add(steps, big.NewInt(1))
	}
	d.digits = steps.Mul(steps, step).String()
	d.point = len(d.digits) + magnitude
	return d.trimmed()
}

// roundsAway reports whether an inexact number goes away from zero. The sign
// of half says how the excess compares to half a step.
func roundsAway(mode string, negative bool, half int, odd bool) bool {
	if strings.HasPrefix(mode, "half") && half != 0 {
		return half > 0
	}
	switch mode {
	case "ceil", "halfCeil":
		return !negative
	case "floor", "halfFloor":
		return negative
	case "trunc", "halfTrunc":
		return false
	case "halfEven":
		return odd
	}
	return true
}
