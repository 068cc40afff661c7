package dev.tenon.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.internal.GrowingList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GrowingListTest {
  @Test
  void requestsThatBranchFromOneAnotherKeepTheirOwnMessages() {
    Random random = new Random(3);
    List<ChatRequest> requests = new ArrayList<>(List.of(ChatRequest.of()));
    List<List<Message>> expected = new ArrayList<>(List.of(List.of()));
    for (int i = 0; i < 300; i++) {
      int from = Math.max(0, i - random.nextInt(3));
      List<Message> more =
          random.ints(random.nextInt(3)).mapToObj(n -> Message.user("m" + n)).toList();
      requests.add(requests.get(from).followedBy(more));
      expected.add(Stream.concat(expected.get(from).stream(), more.stream()).toList());
    }

    assertThat(requests.stream().map(ChatRequest::messages).toList()).isEqualTo(expected);
    for (int i = 0; i < 2000; i++) {
      int one = random.nextInt(requests.size());
      int other = random.nextInt(requests.size());
      int mismatch = Arrays.mismatch(expected.get(one).toArray(), expected.get(other).toArray());
      assertThat(
              GrowingList.sharedStart(requests.get(one).messages(), requests.get(other).messages()))
          .isEqualTo(mismatch < 0 ? expected.get(one).size() : mismatch);
    }
  }

  @Test
  void aNoteReachesOnlyTheListsThatGoOnFromItsOwnAndOnlyOnce() {
    List<Integer> start = GrowingList.concat(List.of(), List.of(1));
    List<Integer> longer = GrowingList.concat(start, List.of(2, 3, 4, 5));
    List<Integer> branch = GrowingList.concat(start, List.of(6));

    GrowingList.leaveNote(start, "one");
    assertThat(GrowingList.takeNote(branch, String.class)).isEmpty();
    assertThat(GrowingList.takeNote(longer, String.class)).hasValue("one");
    assertThat(GrowingList.takeNote(longer, String.class)).isEmpty();
    GrowingList.leaveNote(longer, "five");
    assertThat(GrowingList.takeNote(start, String.class)).isEmpty();
  }

  @Test
  void aRequestNeitherChangesNorShowsWhatFollowedIt() {
    List<Message> one = List.of(Message.user("a"));
    ChatRequest request = ChatRequest.of().followedBy(one);

    assertThat(request.followedBy(one).messages()).hasSize(2);
    assertThatThrownBy(() -> request.messages().get(1))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> request.messages().set(0, Message.user("b")))
        .isInstanceOf(UnsupportedOperationException.class);
  }
}
