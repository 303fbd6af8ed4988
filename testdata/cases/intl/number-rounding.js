const row = (options, values) => values.map(new Intl.NumberFormat('en-US', options).format).join(' ');
const modes = ['ceil', 'floor', 'expand', 'trunc', 'halfCeil', 'halfFloor', 'halfExpand', 'halfTrunc', 'halfEven'];

module.exports = () => ({
  modes: modes.map((roundingMode) => `${roundingMode}: ${row({ roundingMode, maximumFractionDigits: 0 }, [-2.5, -0.4, 0.5, 1.5, 2.6])}`),
  nickels: row({ style: 'currency', currency: 'CHF', roundingIncrement: 5 }, [1.02, 1.025, 1.08]),
  significant: row({ minimumSignificantDigits: 2, maximumSignificantDigits: 3 }, [0, 1, 0.0012345, 99950]),
  priority: ['morePrecision', 'lessPrecision'].map((roundingPriority) => row({ roundingPriority, maximumFractionDigits: 1, maximumSignificantDigits: 2 }, [0.123, 123.45])),
  whole: row({ minimumFractionDigits: 2, trailingZeroDisplay: 'stripIfInteger' }, [3, 3.5]),
  exact: row({}, ['12345678901234567890.1235', 2n ** 80n, 1e21, null, 'soon']),
});
