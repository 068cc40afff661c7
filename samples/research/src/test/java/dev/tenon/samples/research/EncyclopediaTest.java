package dev.tenon.samples.research;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

class EncyclopediaTest {
  private final Encyclopedia encyclopedia = new Encyclopedia();

  @Test
  void findsAnArticleByAnyTellingWordOfItsTitle() {
    assertThat(encyclopedia.search("mount_FUJI")).startsWith("Mount Fuji is").hasLineCount(1);
    assertThat(encyclopedia.search("Tesla's and Curie's birthdays")).hasLineCount(2);
    assertThat(encyclopedia.search("Mount Doom")).isEqualTo("There is no article on Mount Doom.");
  }

  @Test
  void theSolverIsGivenWhatThePlanFound() {
    ScriptedModel model =
        ScriptedModel.saying("#E1 = search[Nile]\n#E2 = search[Rhine]", "The Nile");
    assertThat(Main.agent(model).build().run("Which is longer?").text()).isEqualTo("The Nile");
    assertThat(model.prompt(1)).contains("6,650", "1,230");
  }
}
