import type { Api } from '../api.ts';

export function moveRoutes(_api: Api, _deps: object): void {}
