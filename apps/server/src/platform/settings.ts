import type { Profile } from '@roam/agents/profile/schema';
import { allProfiles } from '@roam/agents/profiles';
import { type Config, readConfig } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { didYouMean } from '@roam/protocol/near-match';

/** config.toml as it was last read. Each dispatch reads the file again, so that a new profile needs no restart. */
export class Settings {
  config: Config;
  profiles: Profile[];
  readonly home: Home;

  constructor(home: Home, config: Config) {
    this.home = home;
    this.config = config;
    this.profiles = allProfiles(config.agents);
  }

  reload(): void {
    this.config = readConfig(this.home);
    this.profiles = allProfiles(this.config.agents);
  }

  profile(name: string): Profile {
    const profile = this.profiles.find((other) => other.name === name);
    if (profile) return profile;
    const names = this.profiles.map((other) => other.name);
    throw new RoamError(
      'unknown-agent',
      `There is no agent "${name}". The profiles are ${names.join(', ')}.`,
      `${didYouMean(name, names)}Choose one of them, or add [agents.${name}] with a \`command\` to ${this.home.config}.`,
    );
  }

  /** The model that an agent uses when its dispatch names none. `default_model` applies only to the default agent. */
  defaultModel({ name, model }: Profile): string | undefined {
    return (name === this.config.default_agent && this.config.default_model) || model;
  }
}
