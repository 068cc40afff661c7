// imports

class Examples extends Scene {
  void anEvaluation(Path folder) throws Exception {
    Files.writeString(folder.resolve("questions.csv"), "question,answer\nWhere is o1?," + ANSWER);
    // example 1
    //   Path.of( -> folder.resolve(
    assertThat(report.average("f1")).hasValue(1);
    assertThat(report.average("brief")).hasValue(1);
  }
}
