const target = {};
return [new WeakRef(target).deref() === target, String(new FinalizationRegistry(() => {})), typeof Symbol.dispose];
