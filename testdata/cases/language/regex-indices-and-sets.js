return {
  indices: [...'aa-ab'.matchAll(/(?<first>a)(?:(\1)|(b))/dg)].map((m) => [...m.indices, m.indices.groups.first]),
  behind: /(?<=(\d+))px/d.exec('w 120px').indices[1],
  flags: [new RegExp('a', 'gd').flags, new RegExp(/a/d).hasIndices, String(/[a&&b]/v)],
  replaced: 'aXa'.replace(/a/dg, 'b'),
  consonants: 'sluice É'.match(/[\p{L}--[aeiou]]/gv),
  both: 'aβ1'.match(/[\p{L}&&\p{ASCII}]/gv),
  emoji: 'ok 👍🏽 🇳🇴'.match(/\p{RGI_Emoji}/gv),
  split: 'a1b'.split(/[^a-z]/v),
};
