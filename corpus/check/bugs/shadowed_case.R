# A grade.
kernel <- function(score) {
  declare(type(score = double(1)))
  if (score > 50) {
    1L
  } else if (score > 80) { # bug: dead-branch
    2L
  } else {
    3L
  }
}
corrected <- function(score) {
  declare(type(score = double(1)))
  if (score > 90) {
    1L
  } else if (score > 80) {
    2L
  } else {
    3L
  }
}
