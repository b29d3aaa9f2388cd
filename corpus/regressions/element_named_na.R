# `[[<-` takes the names NA and "NA" for one, and finds them; `[<-` and `[[` never find NA.
kernel <- function(x, name) {
  for (i in 1:2) x[[name]] <- i
  x
}
inputs <- function() {
  list(list(x = c(a = 1), name = "b"), list(x = double(), name = NA_character_),
       list(x = setNames(1:2, c(NA, "NA")), name = "NA"),
       list(x = list(`NA` = 0), name = NA_character_))
}
