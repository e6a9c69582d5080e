# Where models come from. A providers.yaml in your own configs folder adds entries, or replaces
# single fields of these. docs/providers.md explains each field.

openrouter:
  title: OpenRouter
  base_url: https://openrouter.ai/api/v1
  key_page: https://openrouter.ai/settings/keys
  key_variable: OPENROUTER_API_KEY
  prices_id: openrouter
  limit_field: max_completion_tokens
  billed_field: cost
  key_check: /key
  # Otherwise the middle of a long text is cut out without a word.
  fields: {plugins: [{id: context-compression, enabled: false}]}

openai:
  title: OpenAI
  base_url: https://api.openai.com/v1
  key_page: https://platform.openai.com/api-keys
  key_variable: OPENAI_API_KEY
  prices_id: openai
  limit_field: max_completion_tokens
  fields: {store: false}
  responses_models: '-pro\b|codex|deep-research'
  other_models: &not_for_chat 'embed|whisper|tts|transcribe|dall-e|image|moderation|realtime|sora'

anthropic:
  title: Anthropic
  format: anthropic
  base_url: https://api.anthropic.com/v1
  default_path: /v1
  key_page: https://console.anthropic.com/settings/keys
  key_variable: ANTHROPIC_API_KEY
  key_header: x-api-key
  headers: {anthropic-version: "2023-06-01"}
  prices_id: anthropic
  signs: {no_credit: 'specified .{0,20}usage limits|billing_error', too_long: 'exceed context limit|request_too_large'}
  token_ratio: 1.3

gemini:
  title: Google Gemini
  format: gemini
  base_url: https://generativelanguage.googleapis.com/v1beta
  default_path: /v1beta
  key_page: https://aistudio.google.com/apikey
  key_variable: GEMINI_API_KEY
  key_header: x-goog-api-key
  prices_id: google
  signs: {bad_key: 'API_KEY_INVALID|API key (not valid|expired)', no_credit: 'limit: 0\b|credits are depleted|spending cap|enable billing'}
  token_ratio: 1.1

azure:
  title: Azure OpenAI
  address_example: https://NAME.openai.azure.com
  default_path: /openai/v1
  key_page: https://ai.azure.com
  key_variable: AZURE_OPENAI_API_KEY
  key_header: api-key
  api_version: "2024-10-21"
  prices_id: azure
  limit_field: max_completion_tokens
  other_models: *not_for_chat

mistral:
  title: Mistral
  base_url: https://api.mistral.ai/v1
  key_page: https://console.mistral.ai/api-keys
  key_variable: MISTRAL_API_KEY
  prices_id: mistral
  token_ratio: 1.15
  stream_usage: false
  other_models: 'embed|moderation|ocr|transcribe'

cohere:
  title: Cohere
  format: cohere
  base_url: https://api.cohere.com
  key_page: https://dashboard.cohere.com/api-keys
  key_variable: COHERE_API_KEY
  prices_id: cohere
  signs: {bad_key: 'invalid api token', no_credit: 'calls / month'}
  token_ratio: 1.1

groq:
  title: Groq
  base_url: https://api.groq.com/openai/v1
  key_page: https://console.groq.com/keys
  key_variable: GROQ_API_KEY
  prices_id: groq
  token_ratio: 1.1
  limit_field: max_completion_tokens
  stream_usage: false
  other_models: 'whisper|tts'

deepseek:
  title: DeepSeek
  base_url: https://api.deepseek.com
  key_page: https://platform.deepseek.com/api_keys
  key_variable: DEEPSEEK_API_KEY
  prices_id: deepseek
  token_ratio: 1.1

qwen:
  title: Qwen (Alibaba Cloud)
  base_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
  key_page: https://www.alibabacloud.com/help/en/model-studio/get-api-key
  key_variable: DASHSCOPE_API_KEY
  token_ratio: 1.1
  # Its limit of tokens per minute has the words that mean "no credit" elsewhere.
  signs: {throttled: 'insufficient_quota|Throttling', no_credit: 'free (allocated )?quota'}

ollama:
  title: Ollama
  format: ollama
  base_url: http://127.0.0.1:11434
  local: true
  max_concurrency: 2
  token_ratio: 1.1

lmstudio:
  title: LM Studio
  base_url: http://127.0.0.1:1234/v1
  default_path: /v1
  local: true
  max_concurrency: 2
  token_ratio: 1.1
  other_models: embed

llamacpp:
  title: llama.cpp
  base_url: http://127.0.0.1:8080/v1
  default_path: /v1
  local: true
  max_concurrency: 2
  token_ratio: 1.1

vllm:
  title: vLLM
  base_url: http://127.0.0.1:8000/v1
  default_path: /v1
  local: true
  max_concurrency: 8
  token_ratio: 1.1

openai_compatible:
  title: Other (OpenAI-compatible)
  address_example: https://example.org/v1
  key_variable: OPENAI_COMPATIBLE_API_KEY
  key_optional: true
