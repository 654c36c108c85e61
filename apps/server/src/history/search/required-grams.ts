// Works out which grams every match of a search must have, so that a filter can rule text out.

import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { gramsOf, hasGram } from './gram-filter.ts';

/** Returns false only if the filter's text surely has no match. */
export type FilterTest = (filter: Uint8Array) => boolean;

export function testForText(text: string): FilterTest {
  const grams = gramsOf(text);
  return (filter) => grams.every((gram) => hasGram(filter, gram));
}

export function testForRegex(source: string): FilterTest {
  try {
    return testForAnyOf(new RegExpParser().parsePattern(source, 0, source.length, { unicode: true }).alternatives);
  } catch {
    // This version of Node knows syntax that the parser does not.
    return () => true;
  }
}

function testForAnyOf(alternatives: AST.Alternative[]): FilterTest {
  const tests = alternatives.map(({ elements }) => testForAllOf(elements));
  return (filter) => tests.some((test) => test(filter));
}

/** Classes, assertions, back references and optional parts require nothing, and end a run of literal characters. */
function testForAllOf(elements: AST.Element[]): FilterTest {
  const tests: FilterTest[] = [];
  let literals = '';
  for (const element of elements) {
    literals += element.type === 'Character' ? String.fromCodePoint(element.value) : '\n';
    if (element.type === 'Group' || element.type === 'CapturingGroup') tests.push(testForAnyOf(element.alternatives));
    if (element.type === 'Quantifier' && element.min > 0) tests.push(testForAllOf([element.element]));
  }
  tests.push(testForText(literals));
  return (filter) => tests.every((test) => test(filter));
}
