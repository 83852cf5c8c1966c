/** Vite bundles an imported style sheet. */
declare module '*.css';
