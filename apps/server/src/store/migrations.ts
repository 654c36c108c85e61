import { ACCESS_TABLES } from '../access/tables.ts';
import { ADDRESS_TABLE } from '../address/table.ts';
import { SESSIONS_TABLE } from '../sessions/table.ts';

/** A migration's number is its place here. Released ones never change; new ones go at the end. */
export const MIGRATIONS = [/* 1 */ SESSIONS_TABLE, /* 2 */ ACCESS_TABLES, /* 3 */ ADDRESS_TABLE];
