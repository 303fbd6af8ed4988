// Package power is powers and logarithms that are right to the last digit, as
// V8's mostly are. Go's Pow loses a digit or two, so that 8 ** (1/3) is
// not 2 and compound interest differs from Node's.
package power

import "math"

// A wide is the unrounded sum of a number and a much smaller one: some 100 bits.
type wide struct{ high, low float64 }

func sum(a, b float64) wide {
	high := a + b
	part := high - a
	return wide{high, (a - (high - part)) + (b - part)}
}

func (a wide) plus(b wide) wide {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	high := float64(a.high * b.high) // the conversion keeps the compiler from fusing it
	return sum(high, math.FMA(a.high, b.high, -high)+a.high*b.low+a.low*b.high)
}

func (a wide) over(b wide) wide {
	first := a.high / b.high
	return sum(first, a.plus(b.times(wide{-first, 0})).high/b.high)
}

func ln2() wide {
	const high = 0x1.62e42fefa39efp-1
	return wide{high, math.Ln2 - high}
}

// log sums the series of 2 atanh((m-1)/(m+1)) for the mantissa m.
func log(x float64) wide {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = 2*m, exponent-1
	}
	s := wide{m - 1, 0}.over(sum(m, 1))
	square, tail := s.times(s), 0.0
	for n := 29.0; n > 5; n -= 2 {
		tail = (tail + 1/n) * square.high
	}
	series := wide{tail, 0}
	for _, n := range [...]float64{5, 3} {
		series = series.plus(wide{1, 0}.over(wide{n, 0})).times(square)
	}
	return series.plus(wide{1, 0}).times(s).times(wide{2, 0}).plus(ln2().times(wide{float64(exponent), 0}))
}

// exp sums Taylor's series for what is left of x after whole powers of two.
func exp(x wide) float64 {
	twos := math.Round(x.high / math.Ln2)
	r, tail := x.plus(ln2().times(wide{-twos, 0})), 1.0
	for n := 18.0; n > 4; n-- {
		tail = 1 + tail*r.high/n
	}
	series := wide{tail, 0}
	for n := 4.0; n > 0; n-- {
		series = series.times(r).over(wide{n, 0}).plus(wide{1, 0})
	}
	return math.Ldexp(series.high, int(twos))
}

// raise multiplies. That is exact where a power lies halfway between two
// numbers, as 10 ** 23 does, and log and exp would round it either way.
func raise(x float64, n int) float64 {
	result := wide{1, 0}
	for square := (wide{x, 0}); n > 0; n, square = n/2, square.times(square) {
		if n%2 == 1 {
			result = result.times(square)
		}
	}
	return result.high
}

// Pow is the language's x ** y.
func Pow(x, y float64) float64 {
	if math.IsNaN(y) || math.Abs(x) == 1 && math.IsInf(y, 0) {
		return math.NaN()
	}
	rough, whole := math.Pow(x, y), y == math.Trunc(y)
	size := math.Abs(rough)
	exact := y == 0 || y == 2 || y == 0.5 || whole && y > 0 && x == math.Trunc(x) && size < 1<<53
	if exact || math.IsNaN(size) || size == 0 || math.IsInf(size, 0) || size == 1 && math.Abs(x) == 1 {
		return rough
	}
	if whole && y > 0 && y < 1<<10 && size > 1e-280 && size < 1e280 { // so that no part leaves the range
		return raise(x, int(y))
	}
	return math.Copysign(exp(log(math.Abs(x)).times(wide{y, 0})), rough)
}

// Log2 is Math.log2.
func Log2(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 0) {
		return math.Log2(x)
	}
	return log(x).over(ln2()).high
}

// Log10 is Math.log10. It is exact for powers of ten, so that its floor counts digits.
func Log10(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 0) {
		return math.Log10(x)
	}
	const high = 0x1.26bb1bbb55516p1
	return log(x).over(wide{high, math.Ln10 - high}).high
}
