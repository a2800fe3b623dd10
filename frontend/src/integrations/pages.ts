// One file to load, and one list of its imports in the code that every page loads.
export { DeadLettersPage } from "./deadLetters/DeadLettersPage";
export { IntegrationsLayout } from "./IntegrationsLayout";
export { WebhooksPage } from "./webhooks/WebhooksPage";
