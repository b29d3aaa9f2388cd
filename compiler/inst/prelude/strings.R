# Strings. ASCII text is handled byte by byte; for any other, R knows the encodings and the locale.

.need_strings <- function(...) {
  for (operand in list(...)) if (.storage(operand) != "character") .decline()
}

.all_ascii <- function(...) {
  ascii <- TRUE
  for (operand in list(...)) {
    if (.storage(operand) == "character") {
      for (s in operand) ascii <- ascii && .c_effect("int tq_known_ascii(tq_string)", s) != 0L
    }
  }
  ascii
}

.byte_count <- function(s) .c("int tq_byte_count(tq_string)", s)
.byte <- function(s, position) .c("int tq_byte(tq_string, int)", s, position)

# Positions outside the string are left out.
.bytes_between <- function(s, first, last) {
  .c_effect("tq_string tq_substring(tq_call *, tq_string, int, int)", s, first, last)
}

# The text that `write()` adds, as a string.
.written <- function(write) {
  .c_effect("int tq_text_start()")
  write()
  .c_effect("tq_string tq_text_finish(tq_call *)")
}

.write_string <- function(s) .c_effect("int tq_text_add(tq_string)", s)

.write_bytes <- function(s, first, last) {
  .c_effect("int tq_text_add_bytes(tq_string, int, int)", s, first, last)
}

# One element `v` of `x`; a missing one reads "NA".
.write_element <- function(v, x) {
  if (.storage(x) == "character") {
    .write_string(v)
  } else if (is.double(x)) {
    .c_effect("int tq_text_add_double(double)", v)
  } else if (is.na(v)) {
    .write_string("NA")
  } else if (is.logical(x)) {
    .write_string(if (v != 0L) "TRUE" else "FALSE")
  } else {
    .c_effect("int tq_text_add_integer(int)", as.integer(v))
  }
}

as.character <- function(x) {
  if (.storage(x) == "character") return(.bare(x))
  .need_numbers(x)
  .map(function(v) {
    if (is.na(v) && !is.nan(v)) NA_character_ else .written(function() .write_element(v, x))
  }, x)
}

.paste <- function(sep, collapse, ...) {
  collapses <- .storage(collapse) != "NULL"
  .need_strings(sep, if (collapses) collapse else "")
  n <- 0L
  for (part in list(...)) {
    if (.level(part) == 4L || .level(part) > 5L) .decline()
    if (length(part) > n) n <- length(part)
  }
  scalar <- collapses || (...length() > 0L && .all_scalar(...))
  usual <- length(sep) == 1L && !is.na(.at(sep, 1L)) && .all_ascii(sep, collapse, ...)
  if (collapses) usual <- usual && length(collapse) == 1L && !is.na(.at(collapse, 1L))
  if (.rarely(!usual)) return(.bare(.delegate(if (scalar) "s0" else "s1")))
  write_row <- function(i) {
    first <- TRUE
    for (part in list(...)) {
      if (!first) .write_string(.at(sep, 1L))
      first <- FALSE
      if (.level(part) > 0L && length(part) > 0L) .write_element(.recycled_at(part, i), part)
    }
  }
  if (collapses) {
    .written(function() {
      for (i in seq_len(n)) {
        if (i > 1L) .write_string(.at(collapse, 1L))
        write_row(i)
      }
    })
  } else if (scalar) {
    .written(function() write_row(1L))
  } else {
    .generate(n, function(i) .written(function() write_row(i)))
  }
}

paste <- function(..., sep = " ", collapse = NULL, recycle0) {
  if (!missing(recycle0)) .decline()
  .paste(sep, collapse, ...)
}

paste0 <- function(..., collapse = NULL, recycle0) {
  if (!missing(recycle0)) .decline()
  .paste("", collapse, ...)
}

sprintf <- function(fmt, ...) {
  .need_strings(fmt)
  if (!.all_scalar(fmt, ...)) .decline()
  for (v in list(...)) if (.storage(v) != "character" && !.is_number(v)) .decline()
  .c_effect("int tq_text_start()")
  done <- if (is.na(fmt) || !.all_ascii(fmt, ...)) -1L else 0L
  for (v in list(...)) {
    if (is.na(v) || is.logical(v)) done <- -1L
    done <- if (.storage(v) == "character") {
      .c_effect("int tq_text_format_string(tq_string, int, tq_string)", fmt, done, v)
    } else {
      .c_effect("int tq_text_format_number(tq_string, int, double, int)",
                fmt, done, as.double(v), is.double(v))
    }
  }
  usual <- .c_effect("int tq_text_format_rest(tq_string, int)", fmt, done) != 0L
  text <- .c_effect("tq_string tq_text_finish(tq_call *)")
  .dressed_like(if (.rarely(!usual)) .bare(.delegate("s0")) else text, fmt)
}

nchar <- function(x) {
  if (.level(x) == 2L || .level(x) == 3L) {
    if (.rarely(anyNA(x))) return(.shaped_like(.bare(.delegate()), x))
    return(.shaped_like(nchar(as.character(x)), x))
  }
  .need_strings(x)
  if (.rarely(!.all_ascii(x))) return(.shaped_like(.bare(.delegate()), x))
  .shaped_like(.map(function(s) if (is.na(s)) NA_integer_ else .byte_count(s), x), x)
}

nzchar <- function(x) {
  .need_strings(x)
  if (.rank(x) > 1L) .decline()
  .map(function(s) .byte_count(s) > 0L, x)
}

.substring_of <- function(s, first, last) {
  if (is.na(s) || is.na(first) || is.na(last)) NA_character_ else .bytes_between(s, first, last)
}

substr <- function(x, start, stop) {
  .need_strings(x)
  .need_numbers(start, stop)
  if (.rarely(!.all_ascii(x) || length(start) == 0L || length(stop) == 0L)) {
    return(.dressed_like(.bare(.delegate()), x))
  }
  first <- as.integer(start)
  last <- as.integer(stop)
  one <- function(i) .substring_of(.at(x, i), .recycled_at(first, i), .recycled_at(last, i))
  .dressed_like(if (.rank(x) == 0L) one(1L) else .generate(length(x), one), x)
}

substring <- function(text, first, last = 1000000L) {
  .need_strings(text)
  .need_numbers(first, last)
  if (.all_scalar(first, last)) return(substr(text, first, last))
  if (.rank(text) > 1L) .decline()
  if (.attributed(text)) return(.delegate())
  n <- max(length(text), length(first), length(last))
  substr(if (length(text) == 0L) text else rep_len(text, n), first, last)
}

.split_bytes <- function(s, separator) {
  if (is.na(s)) return(.filled(NA_character_, 1L))
  size <- .byte_count(s)
  if (.byte_count(separator) == 0L) return(.generate(size, function(i) .bytes_between(s, i, i)))
  mark <- .byte(separator, 1L)
  ends <- .filter(size, function(i) i == size || .byte(s, i) == mark, function(i) i)
  .generate(length(ends), function(k) {
    end <- .at(ends, k)
    .bytes_between(s, if (k == 1L) 1L else .at(ends, k - 1L) + 1L, end - (.byte(s, end) == mark))
  })
}

strsplit <- function(x, split, fixed = FALSE) {
  if (.storage(split) == "NULL") split <- ""
  .need_strings(x, split)
  if (.rank(x) > 1L) .decline()
  fixed <- .flag(fixed)
  usual <- length(split) == 1L && .all_ascii(x, split) && .byte_count(.at(split, 1L)) <= 1L &&
    (fixed || .c("int tq_is_literal(tq_string)", .at(split, 1L)) != 0L)
  if (.rank(x) == 0L && !.attributed(x)) {
    if (usual) return(list(.split_bytes(x, .at(split, 1L))))
    return(list(.bare(.r("base::strsplit(., ., .)[[1L]]", "s1", x, split, fixed))))
  }
  if (usual) return(lapply(x, function(s) .split_bytes(s, .at(split, 1L))))
  lapply(.delegate(), function(pieces) .bare(.r("(.)", "s1", pieces)))
}

.translated <- function(x, old, new, usual) {
  if (.rank(x) > 2L) .decline()
  if (.rarely(!usual || !.all_ascii(x))) {
    return(.dressed_like(.bare(.delegate(switch(.rank(x) + 1L, "s0", "s1", "s2"))), x))
  }
  .dressed_like(.map(function(s) {
    .c_effect("tq_string tq_translate(tq_call *, tq_string, tq_string, tq_string)", s, old, new)
  }, x), x)
}

.change_case <- function(x, upper) {
  .need_strings(x)
  small <- "abcdefghijklmnopqrstuvwxyz"
  capital <- "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
  usual <- .c_effect("int tq_has_english_case()") != 0L
  if (upper) .translated(x, small, capital, usual) else .translated(x, capital, small, usual)
}

toupper <- function(x) .change_case(x, TRUE)
tolower <- function(x) .change_case(x, FALSE)

chartr <- function(old, new, x) {
  .need_strings(old, new, x)
  if (!.all_scalar(old, new)) .decline()
  usual <- !is.na(old) && !is.na(new) && .all_ascii(old, new) &&
    .byte_count(old) == .byte_count(new)
  for (i in seq_len(if (usual) .byte_count(old) else 0L)) {
    if (.byte(old, i) == 45L || .byte(new, i) == 45L) usual <- FALSE # a range, such as a-z
  }
  .translated(x, old, new, usual)
}

.has_affix <- function(x, affix, at_end) {
  .need_strings(x, affix)
  if (.rarely(!.all_ascii(x, affix))) {
    return(.bare(.delegate(if (.all_scalar(x, affix)) "l0" else "l1")))
  }
  .map(function(s, part) {
    if (is.na(s) || is.na(part)) return(NA)
    spare <- .byte_count(s) - .byte_count(part)
    same <- spare >= 0L
    for (i in seq_len(if (same) .byte_count(part) else 0L)) {
      same <- same && .byte(part, i) == .byte(s, if (at_end) spare + i else i)
    }
    same
  }, x, affix)
}

startsWith <- function(x, prefix) .has_affix(x, prefix, FALSE)
endsWith <- function(x, suffix) .has_affix(x, suffix, TRUE)

# NA unless the string is a few digits of that base, and nothing else.
.digits_value <- function(s, base) .c("int tq_digits_value(tq_string, int)", s, base)

# as.integer() and as.double() of strings.
.parse_numbers <- function(x, real) {
  values <- .map(function(s) .digits_value(s, 10L), x)
  if (!.rarely(anyNA(values))) return(.as_numbers(values, real))
  if (real) return(.bare(.r("base::as.double(.)", if (.rank(x) == 0L) "d0!" else "d1!", x)))
  .bare(.r("base::as.integer(.)", if (.rank(x) == 0L) "i0!" else "i1!", x))
}

strtoi <- function(x, base) {
  .need_strings(x)
  if (missing(base) || !.is_number(base) || .rank(base) != 0L) .decline()
  radix <- if (isTRUE(base >= 2 && base <= 36)) as.integer(base) else 0L
  values <- .map(function(s) .digits_value(s, radix), x)
  if (.rarely(anyNA(values) || radix == 0L)) .bare(.delegate(.strings_result("i", x))) else values
}

# The type code of a result with one plain value for each string.
.strings_result <- function(letter, x) {
  if (.rank(x) == 0L) switch(letter, i = "i0", l = "l0") else switch(letter, i = "i1", l = "l1")
}

strrep <- function(x, times) {
  .need_strings(x)
  .need_numbers(times)
  if (!.all_scalar(x, times)) .decline()
  usual <- !.attributed(x) && !is.na(x) && .all_ascii(x) && isTRUE(times >= 0 && times < 1e6)
  if (.rarely(!usual)) return(.dressed_like(.bare(.delegate("s0")), x))
  .written(function() for (i in seq_len(as.integer(times))) .write_string(x))
}

`substr<-` <- function(x, start, stop, value) {
  .need_strings(x, value)
  .need_numbers(start, stop)
  if (!.all_scalar(x, start, stop, value)) .decline()
  usual <- !is.na(x) && !is.na(value) && .all_ascii(x, value) &&
    isTRUE(start >= 1 && stop >= start && stop <= .byte_count(x))
  if (.rarely(!usual)) return(.dressed_like(.bare(.delegate("s0")), x))
  first <- as.integer(start)
  count <- min(as.integer(stop) - first + 1L, .byte_count(value))
  .dressed_like(.written(function() {
    .write_bytes(x, 1L, first - 1L)
    .write_bytes(value, 1L, count)
    .write_bytes(x, first + count, .byte_count(x))
  }), x)
}

.is_blank <- function(byte) byte == 32L || byte == 9L || byte == 10L || byte == 13L

trimws <- function(x) {
  .need_strings(x)
  if (.rank(x) > 1L) .decline()
  if (.rarely(!.all_ascii(x) || .attributed(x))) return(.dressed_like(.bare(.delegate()), x))
  .map(function(s) {
    first <- 1L
    last <- .byte_count(s)
    while (.is_blank(.byte(s, first))) first <- first + 1L
    while (.is_blank(.byte(s, last))) last <- last - 1L
    if (is.na(s)) s else .bytes_between(s, first, last)
  }, x)
}

# Whether searching for the pattern is searching for its very bytes.
.is_plain_search <- function(pattern, x, fixed) {
  .need_strings(pattern, x)
  if (.rank(pattern) != 0L) .decline()
  !is.na(pattern) && .byte_count(pattern) > 0L && .all_ascii(pattern, x) &&
    (.flag(fixed) || .c("int tq_is_literal(tq_string)", pattern) != 0L)
}

# The first position of `part` in `s` from `start` on, or 0.
.find <- function(s, part, start) .c("int tq_find(tq_string, tq_string, int)", s, part, start)

grepl <- function(pattern, x, ignore.case, perl, fixed = FALSE) {
  if (!missing(ignore.case) || !missing(perl)) .decline()
  if (!.is_plain_search(pattern, x, fixed)) return(.bare(.delegate(.strings_result("l", x))))
  .map(function(s) !is.na(s) && .find(s, pattern, 1L) > 0L, x)
}

.replace_text <- function(pattern, replacement, x, fixed, everywhere) {
  .need_strings(replacement)
  if (.rank(replacement) != 0L || .rank(x) > 1L) .decline()
  usual <- .is_plain_search(pattern, x, fixed) && !is.na(replacement) &&
    .all_ascii(replacement) && .find(replacement, "\\", 1L) == 0L
  if (.attributed(x)) return(.delegate("s*"))
  if (!usual) return(.bare(.delegate("s*")))
  .map(function(s) {
    found <- if (is.na(s)) 0L else .find(s, pattern, 1L)
    if (found == 0L) return(s)
    .written(function() {
      start <- 1L
      end <- found
      while (end > 0L) {
        .write_bytes(s, start, end - 1L)
        .write_string(replacement)
        start <- end + .byte_count(pattern)
        end <- if (everywhere) .find(s, pattern, start) else 0L
      }
      .write_bytes(s, start, .byte_count(s))
    })
  }, x)
}

sub <- function(pattern, replacement, x, ignore.case, perl, fixed = FALSE) {
  if (!missing(ignore.case) || !missing(perl)) .decline()
  .replace_text(pattern, replacement, x, fixed, FALSE)
}

gsub <- function(pattern, replacement, x, ignore.case, perl, fixed = FALSE) {
  if (!missing(ignore.case) || !missing(perl)) .decline()
  .replace_text(pattern, replacement, x, fixed, TRUE)
}

.bytes_of <- function(s) .generate(.byte_count(s), function(i) .byte(s, i))

utf8ToInt <- function(x) {
  .need_strings(x)
  if (.rarely(length(x) != 1L || is.na(.at(x, 1L)) || !.all_ascii(x))) return(.bare(.delegate()))
  .bytes_of(.at(x, 1L))
}

charToRaw <- function(x) {
  .need_strings(x)
  if (.rarely(length(x) != 1L)) return(.bare(.delegate()))
  as.raw(.bytes_of(.at(x, 1L)))
}

.string_of_bytes <- function(codes) {
  .written(function() for (code in codes) .c_effect("int tq_text_add_byte(int)", as.integer(code)))
}

.are_ascii_codes <- function(codes) !anyNA(codes) && all(codes >= 1L & codes <= 127L)

intToUtf8 <- function(x, multiple = FALSE) {
  .need_numbers(x)
  multiple <- .flag(multiple)
  if (.rarely(!.are_ascii_codes(x))) {
    return(.bare(if (multiple && .rank(x) > 0L) .delegate("s1") else .delegate("s0")))
  }
  if (multiple) .map(function(code) .string_of_bytes(code), x) else .string_of_bytes(x)
}

rawToChar <- function(x) {
  if (.storage(x) != "raw") .decline()
  if (.rarely(!.are_ascii_codes(as.integer(x)))) return(.bare(.delegate("s0")))
  .string_of_bytes(x)
}
