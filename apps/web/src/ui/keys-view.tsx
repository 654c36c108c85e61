import { labelsOf } from './keys.ts';

export function Keys({ keys }: { keys: string }) {
  return (
    <span className="keys">
      {labelsOf(keys).map((label) => (
        <kbd key={label}>{label}</kbd>
      ))}
    </span>
  );
}
