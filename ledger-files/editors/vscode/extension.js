// @ts-check
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function activate() {
  const command = vscode.workspace.getConfiguration("ledger").get("command", "ledger");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "ledger" }));
  const starting = new LanguageClient("ledger", "Ledger", { command, args: ["lsp"] }, { documentSelector });
  try {
    await starting.start();
    client = starting;
  } catch {
    vscode.window.showErrorMessage(`Could not run "${command} lsp". Install ledger, or set ledger.command to its path.`);
  }
}

/** @returns {Promise<void> | undefined} */
function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };
