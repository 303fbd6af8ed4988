// oracle: none
// fails: exception does not support splitting Chinese, Japanese
return [...new Intl.Segmenter('ja', { granularity: 'word' }).segment('今日は晴れ')];
