-- Neovim 0.11 or later. The file type is not `ledger`, which is an accounting program's.
vim.filetype.add({ extension = { ledger = "ledgerrules", play = "ledgerrules" } })
vim.lsp.config("ledger", { cmd = { "ledger", "lsp" }, filetypes = { "ledgerrules" }, root_markers = { ".git" } })
vim.lsp.enable("ledger")
vim.api.nvim_create_autocmd("FileType", {
  pattern = "ledgerrules",
  command = "setlocal commentstring=#\\ %s expandtab shiftwidth=2",
})
