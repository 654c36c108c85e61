// What the Helm chart renders. These tests need no cluster; test/long/kubernetes installs the chart on one.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { BlockList } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { parse, parseAllDocuments } from 'yaml';
import { findProgram } from '../../../scripts/programs.ts';
import { CHECKOUT } from '../../support/roam.ts';

const CHART = join(CHECKOUT, 'deploy/helm');
const readYaml = (path: string) => parse(readFileSync(join(CHECKOUT, path), 'utf8'));

function helm(args: string[], values = {}) {
  test.skip(!findProgram('helm'), 'needs helm');
  const input = JSON.stringify({ image: { repository: 'registry.test/roam' }, ...values });
  const env = { KUBECONFIG: '/dev/null' };
  return execFileSync(findProgram('helm'), [...args, CHART, '--values=-'], {
    input,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** Returns the objects, under keys such as "Service/roam-hub". */
function render(values?, release = 'roam') {
  const objects = parseAllDocuments(helm(['template', release], values)).map((document) => document.toJS());
  return Object.fromEntries(
    objects.filter(Boolean).map((object) => [`${object.kind}/${object.metadata.name}`, object]),
  );
}

test("the chart installs this version of roam by default, as the image's user", () => {
  const { version } = readYaml('package.json');
  expect(readYaml('deploy/helm/Chart.yaml')).toMatchObject({ version, appVersion: version });
  const { userId } = readYaml('deploy/helm/values.yaml').image;
  expect(readFileSync(join(CHECKOUT, 'Dockerfile'), 'utf8')).toContain(`ARG USER_ID=${userId}\n`);
});

test("the chart passes Helm's lint, and refuses values that cannot work", () => {
  expect(helm(['lint', '--strict'])).toContain('0 chart(s) failed');
  expect(() => render({ image: {} })).toThrow('Set image.repository');
  expect(() => render({ image: { repository: 'roam', userId: 0 } })).toThrow('userId');
  expect(() => render({ workers: { replica: 3 } })).toThrow('replica');
  expect(() => render({ ingress: { host: 'https://roam.example.com' } })).toThrow('host');
  expect(() => render({ config: { port: 80 } })).toThrow('port');
});

test('every container has limits and no privileges, and only the agents get their keys', () => {
  const objects = render({ workers: { setup: 'true', envFrom: [{ secretRef: { name: 'keys' } }] } });
  const containers = ['hub', 'worker'].flatMap((component) => {
    const pod = objects[`StatefulSet/roam-${component}`].spec.template.spec;
    expect(pod).toMatchObject({
      automountServiceAccountToken: false,
      securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    });
    return [...pod.initContainers, ...pod.containers].map((each) => ({ ...each, name: `${component}/${each.name}` }));
  });
  for (const { securityContext, resources } of containers) {
    expect(securityContext).toEqual({ allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } });
    expect(Object.keys(resources.limits)).toEqual(['cpu', 'memory']);
  }
  const those = (has) => containers.filter(has).map(({ name }) => name);
  expect(those(({ envFrom }) => envFrom)).toEqual(['worker/setup', 'worker/roam']);
  expect(those(({ volumeMounts }) => volumeMounts.some(({ name }) => name === 'join'))).toEqual([
    'hub/roam',
    'worker/join',
  ]);
});

test('the network policy lets nothing in, and lets workers out to DNS, the hub and public addresses', () => {
  const objects = render({ networkPolicy: { extraEgress: [{ to: [{ ipBlock: { cidr: '10.1.2.3/32' } }] }] } });
  const { podSelector, policyTypes, ingress, egress } = objects['NetworkPolicy/roam-worker'].spec;
  const labelsOf = (name: string) => objects[`StatefulSet/${name}`].spec.template.metadata.labels;
  expect([podSelector.matchLabels, policyTypes, ingress]).toEqual([
    labelsOf('roam-worker'),
    ['Ingress', 'Egress'],
    undefined,
  ]);

  const [dns, hub, ...others] = egress;
  expect(dns).toMatchObject({ to: [{ podSelector: {} }], ports: [{ port: 53 }, { port: 53 }] });
  expect(hub).toMatchObject({ to: [{ podSelector: { matchLabels: labelsOf('roam-hub') } }], ports: [{ port: 7626 }] });

  const family = (address: string) => (address.includes(':') ? 'ipv6' : 'ipv4');
  function contains(cidr: string, address: string) {
    const [network, bits] = cidr.split('/');
    const range = new BlockList();
    range.addSubnet(network, Number(bits), family(network));
    return range.check(address, family(address));
  }
  const blocks = others.flatMap(({ to }) => to).map(({ ipBlock }) => ipBlock);
  const isAllowed = (address: string) =>
    blocks.some(({ cidr, except = [] }) => contains(cidr, address) && !except.some((each) => contains(each, address)));
  const allowed = ['203.0.113.1', '2001:db8::1', '10.1.2.3'];
  const refused = [
    '10.1.2.4',
    '172.31.0.1',
    '192.168.1.1',
    '100.100.100.200',
    '169.254.169.254',
    'fd00:ec2::254',
    'fe80::1',
  ];
  expect([...allowed, ...refused].filter(isAllowed)).toEqual(allowed);
});

test("a release with the longest name gets names that Kubernetes and roam's machines allow", () => {
  const sets = Object.values(render({}, `a.${'b'.repeat(51)}`)).filter(({ kind }) => kind === 'StatefulSet');
  const validName = expect.stringMatching(/^[a-z-]{1,52}$/);
  expect(sets.map(({ metadata }) => metadata.name)).toEqual([validName, validName]);
});
