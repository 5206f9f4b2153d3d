import java.io.*;
import java.util.*;

/** Adds up the list that follows a count. */
public class ListSum {
    public static void main(String[] arguments) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int count = Integer.parseInt(reader.readLine());
        StringTokenizer words = new StringTokenizer(reader.readLine());
        long sum = 0;
        for (int item = 0; item < count; item++) {
            sum += Integer.parseInt(words.nextToken());
        }
        System.out.println(sum);
    }
}
