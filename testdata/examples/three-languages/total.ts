interface Order {
  product: string;
  quantity: number;
  cents: number;
}

export function transform(input: { tasks: { transformerOutput: string }[] }): Record<string, number> {
  const orders: Order[] = JSON.parse(input.tasks[0].transformerOutput);
  const totals: Record<string, number> = {};
  for (const { product, quantity, cents } of orders) {
    totals[product] = (totals[product] ?? 0) + quantity * cents;
  }
  return totals;
}
