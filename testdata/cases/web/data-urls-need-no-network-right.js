// flags: --deny-net
// oracle: none
// line: 6
// fails: denied Network access blocked
const local = await (await fetch('data:,needs no network')).text();
await fetch(`http://@HOST@/echo?${local}`, { signal: AbortSignal.timeout(20000) });
