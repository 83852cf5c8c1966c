export const EXIT_CODES = { clean: 0, findings: 1, error: 2 };
