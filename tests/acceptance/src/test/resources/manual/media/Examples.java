// imports

class Examples {
  void theModelSeesBothPicturesAndPassesOneOn(java.nio.file.Path folder) throws Exception {
    java.nio.file.Files.writeString(folder.resolve("7.png"), "whole");
    java.nio.file.Path upload = java.nio.file.Files.writeString(folder.resolve("a.png"), "broken");
    ScriptedModel model =
        ScriptedModel.calling("ordered", "{\"order\":7}")
            .thenCalls("claim", "{\"order\":7,\"evidence\":\"" + dev.tenon.tool.Media.of(upload) + "\"}")
            .thenSays("Done");

    assertThat(new Returns(folder).help(model, upload).text()).isEqualTo("Done");
    assertThat(model.prompt(2)).contains("with 6 bytes of evidence");
    assertThat(model.requests().get(2).messages()).flatMap(message -> message.media()).hasSize(2);
  }
}
