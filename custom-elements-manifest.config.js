export default {
  globs: ['src/components/check/check.ts'],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
};
