/** The annotations that mark methods as tools. */
module dev.tenon.annotations {
  requires static org.jspecify;

  exports dev.tenon.annotations;
}
