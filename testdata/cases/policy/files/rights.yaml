base: strict
write: [out]
env: [CASE_SECRET]
