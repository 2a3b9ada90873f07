import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A Breakthrough bot for the GameMaster protocol. Make {@code play} smarter. */
public class GmJava {
  private static final int SIZE = 8;
  private static final int EMPTY = -1;

  // By rank, then file: the piece's side, or EMPTY. Side 0 starts on ranks 1 and 2.
  private final int[][] board = new int[SIZE][SIZE];
  private final Random random = new Random();

  private List<String> legalMoves(int side) {
    List<String> moves = new ArrayList<>();
    for (int square = 0; square < SIZE * SIZE; square++) {
      int file = square % SIZE;
      int rank = square / SIZE;
      int toRank = side == 0 ? rank + 1 : rank - 1;
      if (board[rank][file] != side || toRank < 0 || toRank == SIZE) continue;
      for (int toFile = Math.max(file - 1, 0); toFile <= Math.min(file + 1, SIZE - 1); toFile++) {
        int there = board[toRank][toFile];
        if (there == EMPTY || (there != side && toFile != file)) {
          moves.add("MOVE " + squareName(file, rank) + " TO " + squareName(toFile, toRank));
        }
      }
    }
    return moves;
  }

  private static String squareName(int file, int rank) {
    return (char) ('a' + file) + " " + (rank + 1);
  }

  private void play(int side) {
    List<String> moves = legalMoves(side);
    if (!moves.isEmpty()) send(moves.get(random.nextInt(moves.size())));
  }

  private static void send(String line) {
    System.out.println(line);
    System.out.flush();
  }

  private void run(String name) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    int me = 0;
    int turn = 0;
    send("#name " + name);
    for (String line; (line = input.readLine()) != null && !line.equals("#quit"); ) {
      String[] words = line.split(" ");
      if (words[0].equals("BEGIN")) {
        for (int rank = 0; rank < SIZE; rank++) {
          Arrays.fill(board[rank], rank < 2 ? 0 : rank >= SIZE - 2 ? 1 : EMPTY);
        }
        me = words[2].equals(name) ? 0 : 1;
        turn = 0;
      } else if (words[0].equals("MOVE")) { // Our own moves come back too.
        int toRank = Integer.parseInt(words[5]) - 1;
        board[Integer.parseInt(words[2]) - 1][words[1].charAt(0) - 'a'] = EMPTY;
        board[toRank][words[4].charAt(0) - 'a'] = turn;
        turn = 1 - turn;
        if (toRank == 0 || toRank == SIZE - 1) continue; // That move won.
      } else {
        continue;
      }
      if (turn == me) play(me);
    }
  }

  public static void main(String[] args) throws IOException {
    new GmJava().run(args.length > 0 ? args[0] : "JavaStarter");
  }
}
