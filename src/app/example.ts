import type { Language } from './language/language.ts';

const SIMPLIFIED_TEXT = `周末去了一趟郊外。天气己经转凉，路边的银杏黄得正好，我们一边走一边拍照，不知不觉就到了山脚下。

山下有一家小饭馆，老板的服务态渡很好。他说这家店开了二十多年，每到秋天，来爬山的人就络绎不决。孩子们认真的听他讲山里的故事，连饭都顾不上吃。

回家的路上，大家都说下次一定在来。即然这么开心，不如现在就做好准背吧。
`;

const TRADITIONAL_TEXT = `週末去了一趟郊外。天氣己經轉涼，路邊的銀杏黃得正好，我們一邊走一邊拍照，不知不覺就到了山腳下。

山下有一家小飯館，老闆的服務態渡很好。他說這家店開了二十多年，每到秋天，來爬山的人就絡繹不決。孩子們認真的聽他講山裡的故事，連飯都顧不上吃。

回家的路上，大家都說下次一定在來。即然這麼開心，不如現在就做好準背吧。
`;

export const getExampleText = (language: Language): string =>
  language === 'zh-Hant' ? TRADITIONAL_TEXT : SIMPLIFIED_TEXT;
