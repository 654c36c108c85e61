// For the CLIs that work with any provider's models, and pass on that provider's errors.

// biome-ignore format: a short list
export const PROVIDER_KEYS = [
  'ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY', 'OPENROUTER_API_KEY', 'OPENCODE_API_KEY', 'GROQ_API_KEY',
];

/** Matches the errors which say that an account has run out. A plain "rate limit" passes within seconds, and is left out. */
export const PROVIDER_LIMITS = [
  // pi words any throttle from ChatGPT as a usage limit, but then it names neither a plan nor a time.
  String.raw`(?<!not your )[Uu]sage[ _]?[Ll]imit(?!\.$)`,
  'insufficient_quota|exceeded your current quota|[Qq]uota exceeded|budget exceeded|out of (budget|credits|extra usage)',
  "[Cc]redit balance is too low|allowance reached|reached (your monthly|today's|the spend limit)|used today's free",
].join('|');
