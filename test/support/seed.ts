import * as fc from 'fast-check';

fc.configureGlobal({ seed: 20270101 });
