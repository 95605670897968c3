//! Which feature answers each of an editor's requests.

use lsp_types::request::{self as asked, Request as _};
use serde_json::{Value, json};

use super::log::log;
use super::workspace::Workspace;
use super::{colour, complete, diagnose, hover, navigate, outline, rename};

/// What an editor may ask for.
pub fn capabilities() -> Value {
    let anything = json!({ "filters": [{ "scheme": "file", "pattern": { "glob": "**/*" } }] });
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "completionProvider": { "triggerCharacters": ["."] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "semanticTokensProvider": { "legend": colour::legend(), "full": true },
        "workspace": {
            "workspaceFolders": { "supported": true, "changeNotifications": true },
            "fileOperations": { "didCreate": anything, "didRename": anything, "didDelete": anything },
        },
    })
}

pub(super) fn answer(workspace: &mut Workspace, method: &str, params: Value) -> Answer {
    macro_rules! handlers {
        ($($request:ident => $handler:expr,)*) => {
            match method {
                $(asked::$request::METHOD => call::<asked::$request>(params, |params| $handler(workspace, params)),)*
                asked::Shutdown::METHOD => Ok(Value::Null),
                _ => Err((Declined::MethodNotFound, format!("ledger doesn't answer {method}"))),
            }
        };
    }
    handlers! {
        Completion => always(complete::complete),
        HoverRequest => always(hover::hover),
        GotoDefinition => always(navigate::definition),
        References => always(navigate::references),
        DocumentHighlightRequest => always(navigate::highlights),
        PrepareRenameRequest => rename::prepare,
        Rename => rename::rename,
        DocumentSymbolRequest => always(outline::outline),
        WorkspaceSymbolRequest => always(outline::search),
        Formatting => always(diagnose::formatting),
        CodeActionRequest => always(diagnose::quick_fixes),
        SemanticTokensFullRequest => always(colour::colours),
    }
}

/// A request's result, or why there is none.
pub type Answer = Result<Value, (Declined, String)>;

/// Why a request has no result. Each has the protocol's code.
#[derive(Clone, Copy, Debug)]
pub enum Declined {
    /// No feature answers it.
    MethodNotFound = -32601,
    /// It can't be read.
    InvalidParams = -32602,
    /// Its feature refused.
    RequestFailed = -32803,
}

fn call<R: asked::Request>(params: Value, handler: impl FnOnce(R::Params) -> Result<R::Result, String>) -> Answer {
    let params = serde_json::from_value(params).inspect_err(|why| log(format_args!("can't read {}: {why}", R::METHOD)));
    let params = params.map_err(|why| (Declined::InvalidParams, why.to_string()))?;
    Ok(json!(handler(params).map_err(|refusal| (Declined::RequestFailed, refusal))?))
}

/// Adapts a handler that never refuses.
fn always<P, R>(handler: fn(&mut Workspace, P) -> R) -> impl Fn(&mut Workspace, P) -> Result<R, String> {
    move |workspace, params| Ok(handler(workspace, params))
}
