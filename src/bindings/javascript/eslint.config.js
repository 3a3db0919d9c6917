import typescript from 'typescript-eslint';

export default [{ ignores: ['**/dist', '**/raw.ts', '**/wasm.ts'] }, ...typescript.configs.recommended];
