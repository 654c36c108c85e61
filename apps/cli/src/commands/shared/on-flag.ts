import { Option } from 'commander';

export interface OnFlag {
  on?: string;
}

export const onOption = () => new Option('--on <machine>', 'do it on this machine of the hub');
