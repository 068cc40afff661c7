// imports

class Examples {
  static final ScriptedModel SCRIPTED = ScriptedModel.calling("track", "{\"order\":\"A7\"}").thenSays("In the van.");

  final Toolset tools = ReturnsToolset.of(new Returns());
  final ToolContext context = ToolContext.of(Returns.Customer.class, new Returns.Customer(Set.of("A7")));

  void tenonChecksTheRangeAndTheApproval() {
    assertThat(tools.call("sendBack", "{\"order\":\"A7\",\"items\":11}", context).text()).contains("items", "10");
    assertThat(tools.call("sendBack", "{\"order\":\"A7\",\"items\":1}", context).text()).contains("approval");
    assertThat(tools.specs().get(0).inputSchema()).doesNotContain("customer");
  }

  void aRunSaysWhatItCost() {
    try (Printed printed = new Printed()) {
      Thrifty.main(new String[0]);
      assertThat(printed.text().lines()).containsExactly("In the van.", "Cost: 0.00012");
    }
  }

  void theMethodChecksTheOwner() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Returns().sendBack("B2", 1, new Returns.Customer(Set.of("A7"))));
  }
}
