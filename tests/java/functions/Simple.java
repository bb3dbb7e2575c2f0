package functions;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.json.JSONException;
import org.json.JSONObject;

/** Functions with evaluate methods. */
public final class Simple {
  private Simple() {}

  @Description(
      name = "subnet", value = "_FUNC_(ip) - The first three numbers", extended = "Example:\n  _FUNC_('1.2.3.4')")
  public static class Subnet extends UDF {
    public String evaluate(String ip) {
      return ip.substring(0, ip.lastIndexOf("."));
    }
  }

  public static class Overloads extends UDF {
    public String evaluate(int value) {
      return "int " + value;
    }
    public String evaluate(Double value) {
      return "double " + value;
    }
    public Text evaluate(Text value) {
      return value == null ? null : new Text("text " + value);
    }
    public String evaluate(LongWritable first, String... rest) {
      return first + Arrays.toString(rest);
    }
  }

  public static class Lengths extends UDF {
    public Map<String, Integer> evaluate(List<String> words) {
      if (words == null) return null;
      Map<String, Integer> lengths = new LinkedHashMap<>();
      for (String word : words) lengths.put(word, word.length());
      return lengths;
    }
  }

  /** Uses libraries that it expects Hive to have. */
  public static class Field extends UDF {
    public String evaluate(String json, String key) throws JSONException {
      return StringUtils.capitalize(new JSONObject(json).getString(key));
    }
  }

  public static class Counter extends UDF {
    private int calls;

    public int evaluate(String ignored) {
      return ++calls;
    }
  }

  @UDFType(deterministic = true)
  public static class DeclaredCounter extends Counter {}

  @UDFType(deterministic = false)
  public static class ChangingCounter extends Counter {}

  @UDFType(deterministic = false, stateful = true)
  public static class Sequence extends Counter {}

  public static class Noisy extends UDF {
    public int evaluate(int value) {
      System.out.println("打印 " + value);
      return value;
    }
  }

  public static class Slow extends UDF {
    public int evaluate(int value) throws InterruptedException {
      System.err.println("working");
      Thread.sleep(200);
      return value;
    }
  }

  public static class Exit extends UDF {
    public int evaluate(int status) {
      System.exit(status);
      return status;
    }
  }

  public static class Child extends UDF {
    public int evaluate(String command) throws IOException, InterruptedException {
      return new ProcessBuilder("sh", "-c", command).start().waitFor();
    }
  }

  public static class Recursive extends UDF {
    public int evaluate(int value) {
      return evaluate(value + 1) + 1;
    }
  }
}
