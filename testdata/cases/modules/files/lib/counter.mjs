export let count = 0;
export const increment = () => ++count;
export const url = import.meta.url;
export default 'counter';
