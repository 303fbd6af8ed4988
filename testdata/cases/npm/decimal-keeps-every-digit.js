import Decimal from 'decimal.js';

Decimal.set({ precision: 40 });
export default () => [
  new Decimal(0.1).plus(0.2),
  Decimal.sqrt(2),
  Decimal.ln(10),
  new Decimal('2.345').toFixed(2, Decimal.ROUND_HALF_EVEN),
  new Decimal(2).pow(100).toHex(),
  new Decimal('0.375').toFraction(),
];
