# Text taken apart and put together, character by character.
kernel <- function(text) {
  declare(type(text = character(1)))
  out <- ""
  for (i in seq_len(nchar(text))) out <- paste0(toupper(substr(text, i, i)), i %% 3, out)
  list(out, strsplit(text, " ")[[1]], utf8ToInt(text), gsub("a", "<>", trimws(text)),
       sprintf("%-4s|%05.1f", substring(text, 3), nchar(text) / 3))
}
inputs <- function() {
  list(list(text = " a man, a plan, a canal, and then some more"), list(text = ""),
       list(text = "na\u00efve"), list(text = NA_character_))
}
