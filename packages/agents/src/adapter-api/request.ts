// The content of a dialog, as a hook reports it. A screen shows only as much of it as fits.

import * as z from 'zod';
import { lenient, optionalText } from './lenient.ts';

export interface Question {
  text: string;
  /** The part of `text` that the screen shows on this question's page alone, if that is not all of it. */
  clue?: string;
  /** Every row, in the screen's order, with those that the CLI adds. A question without options is a text field. */
  options: { label: string; detail?: string }[];
  isMultiple?: boolean;
  /** The index of the row that is a text field. */
  textOption?: number;
  /** The index of the row that ticks all rows above it. */
  allOption?: number;
}

export interface Edit {
  before: string;
  after: string;
  /** Every occurrence of `before` is replaced, and not only the first. */
  isEverywhere?: boolean;
}

export type Request =
  | { type: 'questions'; questions: Question[] }
  /** The plan is in `text`, or else in the file. */
  | { type: 'plan'; text?: string; file?: string }
  | { type: 'diff'; path: string; diff: string }
  | { type: 'edit'; path: string; edits: Edit[] }
  | { type: 'write'; path: string; content: string };

export type FileRequest = Extract<Request, { path: string }>;

/** The questions of the CLIs' question tools, which differ in little more than the names of their fields. */
export const questionsSchema = z.object({
  questions: z
    .array(
      z.object({
        question: z.string(),
        type: optionalText,
        multiSelect: lenient(z.boolean()),
        options: z
          .array(z.object({ label: z.string(), description: optionalText }))
          .default([])
          .transform((options) => options.map(({ label, description }) => ({ label, detail: description }))),
      }),
    )
    .min(1),
});

/** Adds the row in which a person can type an answer of their own. */
export function withTextOption(question: Question, label: string): Question {
  return { ...question, options: [...question.options, { label }], textOption: question.options.length };
}
