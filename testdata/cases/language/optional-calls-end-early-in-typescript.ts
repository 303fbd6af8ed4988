const notify = (listener?: (...values: number[]) => string, ...values: number[]) => ['sent', listener?.(...values)];
export default () => [notify(undefined, 1), notify((...values) => values.join('+'), 1, 2)];
