// flags: --deny-net
// oracle: none
// fails: denied --deny-net
const local = await (await fetch('data:,needs no network')).text();
await fetch(`http://@HOST@/echo?${local}`, { signal: AbortSignal.timeout(20000) });
