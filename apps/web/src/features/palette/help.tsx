import { useHasMachines } from '@roam/dashboard/use-machines';
import { X } from 'lucide-react';
import { Button, Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Keys } from '../../ui/keys-view.tsx';

const SECTIONS: Record<string, [effect: string, ...keys: string[]][]> = {
  'In the list': [
    ['Move', 'ArrowUp', 'ArrowDown'],
    ['Reorder', 'Shift+ArrowUp', 'Shift+ArrowDown'],
    ['Open, or fold a header', 'Enter'],
    ['Peek', 'Space'],
    ['Next session that needs input', 'Act+N'],
    ['Open a row in this section', 'Act+Shift+1…9'],
    ['Grouping', 'Act+G'],
    ['Close, clear or go back', 'Escape'],
  ],
  'On a session': [
    ['Conversation', 'Act+C'],
    ['Review and merge', 'Act+M'],
    ['Shell in its folder', 'Ctrl+Backquote'],
    ['Pin', 'Act+P'],
    ['Rename', 'Act+R'],
    ['Stop (twice to delete)', 'Act+X'],
    ['Leave the terminal (twice for the list)', 'Ctrl+\\'],
    ['All commands', 'Mod+K'],
  ],
  Dispatching: [
    ['Dispatch and open', 'Mod+Enter'],
    ['New line', 'Shift+Enter'],
    ['Agent, subagent or repository', '@name'],
    ['Skill', '/name'],
    ['Filter, or find a pull request', 's:', 'a:', 'g:', '#123'],
  ],
  Replying: [
    ['Interrupt and send', 'Mod+Enter'],
    ['Take the suggestion', 'Tab'],
    ['Answer, then Enter', 'y', 'n', '1…9'],
    ["The agent's command", '/name'],
    ['Run a shell command', '!line'],
  ],
};

const MACHINE_KEYS: (typeof SECTIONS)[string] = [
  ['Dispatch on a machine', '@machine', '@auto'],
  ['Filter by machine', 'm:'],
];

export function Help({ onClose }: { onClose(): void }) {
  const sections = useHasMachines() ? { ...SECTIONS, Machines: MACHINE_KEYS } : SECTIONS;
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="modal wide">
        <Dialog className="dialog help">
          <div className="help-title">
            <Heading slot="title">Keyboard shortcuts</Heading>
            <Button slot="close" className="button quiet" aria-label="Close">
              <X />
            </Button>
          </div>
          {Object.entries(sections).map(([title, entries]) => (
            <section key={title}>
              <h3>{title}</h3>
              <dl>
                {entries.map(([effect, ...all]) => (
                  <div key={effect}>
                    <dt>{effect}</dt>
                    <dd>
                      {all.map((keys) => (
                        <Keys key={keys} keys={keys} />
                      ))}
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
