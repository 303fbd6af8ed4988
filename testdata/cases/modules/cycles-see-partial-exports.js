return [require('./lib/a'), require.resolve('./lib/a').endsWith('/lib/a.js')];
