// The Language Server Protocol: each request finds its document, calls a feature, and writes the result for the editor.
import {
  CodeActionKind,
  type Connection,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  type Location,
  LSPErrorCodes,
  ResponseError,
  type ServerCapabilities,
  type TextDocumentChangeRegistrationOptions,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import type { Range } from "../../diagnostics/diagnostic.js";
import { lineStarts } from "../../diagnostics/locate.js";
import { complete, frontmatterAt } from "../completion/index.js";
import { type Document, protocolRange, type TypeExport } from "../document.js";
import { hover } from "../hover.js";
import { definition, highlights, references } from "../navigation.js";
import { folds, symbols } from "../outline.js";
import { withCallers } from "../rename/index.js";
import { Refusal } from "../rename/refusal.js";
import { renameInTemplates, renameTarget } from "../rename/templates.js";
import { Documents, pathOf, protocolDiagnostic } from "./documents.js";

const capabilities: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
  completionProvider: { triggerCharacters: ["{", "#", "/", ">", ".", "@", "(", '"', "="] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  renameProvider: { prepareProvider: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const APP_FILES = [{ scheme: "file", pattern: "**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}" }];

const pathsOf = (folders: readonly { uri: string }[]): string[] =>
  folders.flatMap(({ uri }) => pathOf(uri) ?? []);

function asRefused(error: unknown): never {
  throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
}

export function serveLanguage(connection: Connection): void {
  const documents = new Documents(connection);
  const { projects } = documents;

  async function read<Result>({ uri }: TextDocumentIdentifier, feature: (document: Document) => Result) {
    const home = await documents.locate(uri);
    return home?.project.read(home.path, feature);
  }

  function readAt<Result>(
    { textDocument, position: { line, character } }: TextDocumentPositionParams,
    feature: (document: Document, offset: number) => Result,
  ) {
    return read(textDocument, (document) => {
      const { text } = document.source;
      const [start = text.length, next = text.length + 1] = lineStarts(text).slice(line, line + 2);
      return feature(document, Math.min(start + character, next - 1));
    });
  }

  /** Only the frontmatter names the app's types, so only there are they waited for. */
  async function readWithTypes<Result>(
    params: TextDocumentPositionParams,
    feature: (document: Document, offset: number, types: TypeExport[]) => Result,
  ) {
    const inBody = await readAt(params, (document, offset) =>
      frontmatterAt(document.source, offset) ? null : feature(document, offset, []),
    );
    if (inBody !== null) return inBody;
    const types = await (await documents.locate(params.textDocument.uri))?.project.types();
    return readAt(params, (document, offset) => feature(document, offset, types ?? []));
  }

  async function locations({ uri }: TextDocumentIdentifier, ranges: Range[] = []): Promise<Location[]> {
    const root = (await documents.locate(uri))?.project.workspace.project.root;
    return root === undefined ? [] : ranges.map((range) => documents.location(root, range));
  }

  connection.onInitialize(({ workspaceFolders, capabilities: { textDocument, workspace } }) => {
    projects.folders = pathsOf(workspaceFolders ?? []);
    connection.onInitialized(() => {
      if (workspace?.workspaceFolders)
        connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
          const kept = projects.folders.filter((folder) => !pathsOf(removed).includes(folder));
          projects.folders = [...kept, ...pathsOf(added)];
          projects.reset();
        });
      if (!textDocument?.synchronization?.dynamicRegistration) return;
      // A rename edits the app's files, so it must know their unsaved text.
      const options: TextDocumentChangeRegistrationOptions = {
        documentSelector: APP_FILES,
        syncKind: TextDocumentSyncKind.Incremental,
      };
      void connection.client.register(DidOpenTextDocumentNotification.type, options);
      void connection.client.register(DidChangeTextDocumentNotification.type, options);
      void connection.client.register(DidCloseTextDocumentNotification.type, options);
    });
    return { capabilities, serverInfo: { name: "promptbars" } };
  });

  connection.onCompletion((params) => readWithTypes(params, complete));
  connection.onHover((params) => readAt(params, hover));
  connection.onDefinition(async (params) =>
    locations(params.textDocument, await readWithTypes(params, definition)),
  );
  connection.onReferences(async (params) => {
    const found = await readAt(params, (document, offset) =>
      references(document, offset, params.context.includeDeclaration),
    );
    return locations(params.textDocument, found);
  });
  connection.onDocumentHighlight((params) =>
    readAt(params, (document, offset) =>
      highlights(document, offset).map((range) => ({ range: protocolRange(range) })),
    ),
  );
  connection.onDocumentSymbol(({ textDocument }) => read(textDocument, symbols));
  connection.onFoldingRanges(({ textDocument }) => read(textDocument, folds));

  connection.onCodeAction(async ({ textDocument, range: { start, end } }) => {
    const home = await documents.locate(textDocument.uri);
    if (!home || !(await home.project.refresh())) return [];
    const { workspace } = home.project;
    const here = workspace
      .diagnostics(home.path)
      .filter(({ line, endLine }) => line <= end.line + 1 && start.line < endLine);
    return here.flatMap((diagnostic) =>
      (diagnostic.fixes ?? []).map(({ title, edits }, index) => ({
        title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [protocolDiagnostic(diagnostic)],
        isPreferred: index === 0,
        edit: documents.workspaceEdit(workspace.project.root, edits),
      })),
    );
  });

  connection.onPrepareRename((params) =>
    readAt(params, (document, offset) => protocolRange(renameTarget(document, offset).span)).catch(asRefused),
  );
  connection.onRenameRequest(async (params) => {
    const editor = { folders: projects.folders, unsaved: documents.texts() };
    const workspace = (await documents.locate(params.textDocument.uri))?.project.workspace;
    const rename = await readAt(params, (document, offset) =>
      renameInTemplates(document, offset, params.newName),
    ).catch(asRefused);
    if (!workspace || !rename) return undefined;
    const edits = await withCallers(rename, workspace, editor).catch(asRefused);
    // The edits go out with each file's latest version, so an editor would apply them to text that has moved.
    if ([...documents.texts()].some(([file, text]) => (editor.unsaved.get(file) ?? text) !== text))
      asRefused(new Refusal("A file was edited during the rename. Try again."));
    return documents.workspaceEdit(workspace.project.root, edits);
  });

  // For the VS Code extension, which opens the preview at this prompt. A partial is shown through one that includes it.
  connection.onRequest("promptbars/preview", async (textDocument: TextDocumentIdentifier) => {
    const cwd = (await documents.locate(textDocument.uri))?.project.workspace.project.cwd;
    return (await read(textDocument, ({ readers }) => ({ cwd, name: readers[0]?.name }))) ?? null;
  });

  connection.listen();
}
