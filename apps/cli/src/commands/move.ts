import type { Command } from 'commander';

export function moveCommand(_program: Command): void {}

export function addDrainCommands(_machine: Command): void {}
