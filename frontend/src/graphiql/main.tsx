import "graphiql/style.css";
import "./page.css";
import { GraphiQL } from "graphiql";
import { PREFIX } from "../address/catalogPrefix";
import { goToSignIn } from "../address/signIn";
import { GRAPHQL_URL, SESSION_HEADERS } from "../api/endpoint";
import { mount } from "../app/mount";
import { loadViewer } from "../session/viewer";

const FIRST_QUERY = `# Ctrl+Enter runs the query. Ctrl+Space completes names.
# The book on the left describes every field.
{
  search(filter: { roles: [TABLE] }, first: 5) {
    totalCount
    nodes {
      name
      description
      upstreamCount
      downstreamCount
    }
  }
}
`;

async function fetcher(request: object, options?: { headers?: Record<string, unknown> }) {
  const headers = new Headers({ "Content-Type": "application/json", ...SESSION_HEADERS });
  for (const [name, value] of Object.entries(options?.headers ?? {})) {
    headers.set(name, String(value));
  }
  const body = JSON.stringify(request);
  return (await fetch(GRAPHQL_URL, { method: "POST", headers, body })).json();
}

function showEditor() {
  mount(
    <GraphiQL fetcher={fetcher} defaultQuery={FIRST_QUERY}>
      <GraphiQL.Logo>
        <h1>
          <a className="graphiql-logo-link" href={`${PREFIX}/`}>
            Gazetteer
          </a>
        </h1>
      </GraphiQL.Logo>
    </GraphiQL>,
  );
}

// When the server cannot be reached, the editor says so itself.
loadViewer().then((viewer) => (viewer ? showEditor() : goToSignIn()), showEditor);
